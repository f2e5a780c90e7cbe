package shoshi;

import java.nio.file.Path;

/** A catalogue that {@code shoshi index} prepared. */
public final class Index implements AutoCloseable {
    final Handle handle;

    private Index(Handle.Constructor constructor) {
        handle = new Handle("index", constructor, C::shoshi_index_free);
    }

    /** Maps an index file. */
    public static Index open(Path path) {
        return open(path, Opening.MAP);
    }

    /** Opens an index file. */
    public static Index open(Path path, Opening opening) {
        return new Index((out, message) ->
                C.shoshi_index_open(C.path(path), opening.flags(), out, message, message.length));
    }

    /** The number of works in the catalogue. */
    public long size() {
        return handle.shared(C::shoshi_index_count);
    }

    @Override
    public void close() {
        handle.close();
    }
}
