package shoshi;

/** How a file is opened. */
public enum Opening {
    /** Processes share its memory. While it is open, replace it only by renaming: writing over it can kill Java. */
    MAP,
    /** It is read into memory, so nothing done to it later matters. */
    COPY;

    int flags() {
        return this == COPY ? C.COPY : 0;
    }
}
