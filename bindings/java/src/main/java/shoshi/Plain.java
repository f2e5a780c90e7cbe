package shoshi;

/** What plain text is. It is the only kind of file whose content does not say. */
public enum Plain {
    /** Pages, on which references are to be found. */
    PAGES,
    /** A reference a line, as it is or as the "text" of a JSON object. */
    LINES;

    int flags() {
        return C.CONFIDENCE | (this == LINES ? C.LINES : 0);
    }
}
