package shoshi;

/** A failure in the library. The message names its cause. */
public final class ShoshiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kinds of failure, in the order of the {@code SHOSHI_ERROR_} values of shoshi.h. */
    public enum Status {
        NULL, ARGUMENT, ENCODING, LIMIT, NOT_FOUND, IO, FOREIGN, TRUNCATED, DAMAGED, NEWER, DICTIONARY, INVALID, MEMORY,
        INTERNAL
    }

    private final Status status;

    ShoshiException(int status, String message) {
        super(message);
        this.status = Status.values()[status - 1];
    }

    /** The kind of failure. */
    public Status status() {
        return status;
    }

    /** Whether only one reference is at fault, so that a batch goes on. */
    boolean isRefusal() {
        return status == Status.ENCODING || status == Status.LIMIT;
    }
}
