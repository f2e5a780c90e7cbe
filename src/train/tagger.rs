//! The tagger's learner.
