/// How a run that finished went. One that did not is an error, and status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// A damaged board, a failed judgement, or a search that found too little.
    Wanting = 1,
}
