//! Linking references to a catalogue.
