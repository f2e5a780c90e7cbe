//! Spans to a finished record.
