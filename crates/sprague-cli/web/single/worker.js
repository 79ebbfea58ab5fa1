// Answers the page's questions, one at a time and off its thread.

import { ask } from "./engine.js";

onmessage = ({ data: { module, path, body } }) => postMessage(ask(module, path, body));
