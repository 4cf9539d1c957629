import { defineConfig } from "vite";
import { compiledGuide } from "./guide-plugin.js";

// Relative addresses let the built page be served from any folder.
export default defineConfig({ base: "./", plugins: [compiledGuide], build: { chunkSizeWarningLimit: 3000 } });
