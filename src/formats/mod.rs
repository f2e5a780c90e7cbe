//! Writers for records.
