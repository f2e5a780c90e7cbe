package shoshi;

import com.sun.jna.Native;
import com.sun.jna.StringArray;
import java.nio.file.Path;
import java.util.List;

/** A catalogue that {@link #build} or {@code shoshi index} prepared. */
public final class Index implements AutoCloseable {
    final Handle handle;

    private Index(Handle.Constructor constructor) {
        handle = new Handle("index", constructor, C::shoshi_index_free);
    }

    /**
     * The records that could not be read, and were left out of an index.
     *
     * @param first where the first is, and what is wrong with it
     */
    public record Skipped(long records, String first) {}

    /** Indexes files of records, of any kind that {@code shoshi index} takes, and writes the index to a path. */
    public static Skipped build(List<Path> catalogues, Path path) {
        String[] names = catalogues.stream().map(file -> file.toFile().getPath()).toArray(String[]::new);
        long[] skipped = new long[1];
        byte[] message = new byte[4096];
        try (StringArray files = new StringArray(names, C.PATHS)) {
            int status = C.shoshi_index_build(files, names.length, C.path(path), skipped, message, message.length);
            if (status != 0) {
                throw new ShoshiException(status, Native.toString(message, "UTF-8"));
            }
        }
        return new Skipped(skipped[0], Native.toString(message, "UTF-8"));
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
