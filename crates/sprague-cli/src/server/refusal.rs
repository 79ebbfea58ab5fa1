//! Why a request did not reach the engine, or got nothing from it, as a status and a JSON object.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub const JSON: &str = "application/json";

pub struct Refusal {
    status: StatusCode,
    report: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, message: &str) -> Self {
        Self::of_kind(status, "input", message)
    }

    pub fn busy() -> Self {
        let message = "the engine is busy with other requests; try again soon";
        Self::of_kind(StatusCode::TOO_MANY_REQUESTS, "busy", message)
    }

    pub fn fault(message: &str) -> Self {
        Self::of_kind(StatusCode::INTERNAL_SERVER_ERROR, "fault", message)
    }

    fn of_kind(status: StatusCode, kind: &str, message: &str) -> Self {
        Self {
            status,
            report: json!({"error": message, "kind": kind, "help": null, "location": null,
                "code": null, "arguments": {}, "advice": null}),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let headers = [(header::CONTENT_TYPE, JSON)];
        (self.status, headers, format!("{}\n", self.report)).into_response()
    }
}
