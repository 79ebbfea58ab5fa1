/** `worker.js` as text, which `bundle.js` puts in. */
declare const WORKER_SOURCE: string;
