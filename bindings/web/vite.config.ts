import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  root: "page",
  assetsInclude: ["**/*.gz"],
  plugins: [viteSingleFile()],
  build: { outDir: "../../../target/web", emptyOutDir: false, modulePreload: false },
});
