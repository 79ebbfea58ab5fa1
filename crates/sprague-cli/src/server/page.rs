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
    "activity.js",
    "address.js",
    "claim.js",
    "code/program.js",
    "code/starters.js",
    "code/tab.js",
    "dom.js",
    "editor.js",
    "engine.js",
    "gallery.js",
    "icon.svg",
    "index.html",
    "law.js",
    "main.js",
    "notices.js",
    "numbers.js",
    "play/board.js",
    "play/drawings.js",
    "play/look.js",
    "play/seating.js",
    "play/stones.js",
    "play/tab.js",
    "preferences.js",
    "reference.js",
    "style/base.css",
    "style/play.css",
    "style/reports.css",
    "table/chart.js",
    "table/heat-map.js",
    "table/scatter.js",
    "table/tab.js",
    "table/values.js",
    "transport.js",
    "why.js",
    "winner.js",
    "words/advice.js",
    "words/en.js",
    "words/instructions.js",
    "words/language.js",
    "words/moves.js",
    "words/reference.js",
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
