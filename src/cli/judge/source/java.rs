//! Reads just enough of a Java file to build and start it, whatever the file is called.

/// What online judges ask for.
const USUAL_CLASS: &str = "Main";
/// How comments and literals start and end. A longer start comes before its own first part.
const COMMENTS: [(&str, &str); 2] = [("//", "\n"), ("/*", "*/")];
const LITERALS: [&str; 3] = ["\"\"\"", "\"", "'"];

#[derive(Debug, PartialEq, Eq)]
pub struct Classes {
    /// javac wants the file to be named after it.
    pub public: String,
    /// The full name of the one with `main`.
    pub main: String,
}

impl Classes {
    pub fn of(text: &str) -> Classes {
        let tokens = tokens(text);
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        // For each open brace, the class that it starts, if any.
        let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
        for index in 0..tokens.len() {
            match tokens[index..] {
                ["package", ref rest @ ..] => {
                    let name = rest.iter().take_while(|&&token| is_name(token) || token == ".");
                    package = name.copied().chain(["."]).collect();
                }
                ["public", ..] => is_public |= open.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if is_name(name) =>
                {
                    declared = Some(name);
                    public = public.or(declared.filter(|_| is_public));
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => drop(open.pop()),
                ["void", "main", "(", ..] => {
                    mains.extend(
                        open.iter().copied().collect::<Option<Vec<_>>>().map(|path| path.join("$")),
                    );
                }
                _ => {}
            }
        }
        let public = public.unwrap_or(USUAL_CLASS);
        let choices =
            [USUAL_CLASS, public].into_iter().filter(|&name| mains.iter().any(|main| main == name));
        let main = choices.chain(mains.iter().map(String::as_str)).find(|name| !name.is_empty());
        Classes { public: public.to_owned(), main: package + main.unwrap_or(public) }
    }
}

/// The names and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((start, end)) = COMMENTS.iter().find(|(start, _)| text.starts_with(start)) {
            text = text[start.len()..].split_once(end).map_or("", |(_, rest)| rest);
        } else if let Some(quote) = LITERALS.iter().find(|&quote| text.starts_with(quote)) {
            text = after_literal(&text[quote.len()..], quote);
        } else {
            let name = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
            let token;
            (token, text) = text.split_at(name.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
        }
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut characters = text.chars();
    while !characters.as_str().starts_with(quote) {
        match characters.next() {
            Some('\\') => drop(characters.next()),
            Some(_) => {}
            None => return "",
        }
    }
    &characters.as_str()[quote.len()..]
}

fn is_name(token: &str) -> bool {
    token.starts_with(is_in_name)
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

#[test]
fn the_public_class_and_the_one_with_main_are_found() {
    const MAIN: &str = "public static void main(String[] a) {}";
    for (text, public, main) in [
        ("public class Main { MAIN }", "Main", "Main"),
        ("package boj.삼성; public final class 구슬_2 { MAIN }", "구슬_2", "boj.삼성.구슬_2"),
        ("class Point { public int x; } class Solution { MAIN }", "Main", "Solution"),
        ("public class A { record P(int x) {} static class B { MAIN } }", "A", "A$B"),
        ("class Test { MAIN } public class A { MAIN }", "A", "A"),
        ("// public class X {\n/* package y; */ public class A { MAIN }", "A", "A"),
        (r#"class B { char c = '{'; String s = "\"{"; } public class A { MAIN }"#, "A", "A"),
        (
            "class A { Object o = A.class; Object p = new Object() { MAIN }; } class B { MAIN }",
            "Main",
            "B",
        ),
        ("public class @ /* \"", "Main", "Main"),
    ] {
        let found = Classes::of(&text.replace("MAIN", MAIN));
        assert_eq!((&*found.public, &*found.main), (public, main), "{text}");
    }
}
