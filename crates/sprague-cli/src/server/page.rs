//! The page's files, compiled into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "style/base.css",
    "style/play.css",
    "style/reports.css",
    "address.js",
    "dom.js",
    "editor.js",
    "engine.js",
    "gallery.js",
    "law.js",
    "main.js",
    "notices.js",
    "why.js",
    "play/board.js",
    "play/stones.js",
    "play/tab.js",
    "table/chart.js",
    "table/heat-map.js",
    "table/scatter.js",
    "table/tab.js",
    "table/values.js",
    "words/en.js",
    "words/language.js",
    "words/moves.js",
    "words/vi-engine.js",
    "words/vi-laws.js",
    "words/vi.js",
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router
            .route(&path, get(move || async move { ([(header::CONTENT_TYPE, media_type)], text) }))
    })
}
