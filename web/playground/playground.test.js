// Drives one build of the playground. The tests in Chromium share a page, and run in this order.
import "./tests/playing.test.js";
import "./tests/layout.test.js";
import "./tests/files.test.js";
import "./tests/firefox.test.js";
