package shoshi;

/** A kind of document to export, in the order of the {@code SHOSHI_FORMAT_} values of shoshi.h. */
public enum Format { JSONL, CSL, BIBTEX, BIBLATEX, RIS, TEI, JATS, CSV }
