package shoshi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The functions of shoshi.h. Pointers and sizes are {@code long}, and a result comes back in an array of one. */
final class C {
    static final int CONFIDENCE = 1, UTF16 = 2, COPY = 8, CORRECTED = 16, LINES = 32, UNIQUE = 64;
    /** The encoding in which the library takes paths. */
    static final String PATHS = Platform.isLinux() ? System.getProperty("native.encoding") : "UTF-8";

    static {
        if (!Platform.is64Bit()) {
            throw new UnsatisfiedLinkError("Shoshi's jar needs a 64-bit Java");
        }
        // JNA unpacks a resource with an absolute name, and never mistakes an installed library for it.
        String system = Platform.RESOURCE_PREFIX + (runsOnMusl() ? "-musl" : "");
        String file = Platform.isWindows() ? "shoshi.dll" : Platform.isMac() ? "libshoshi.1.dylib" : "libshoshi.so.1";
        String resource = "/shoshi/" + system + "/" + file;
        if (C.class.getResource(resource) == null) {
            throw new UnsatisfiedLinkError("this jar of Shoshi has no library for " + system);
        }
        var options = Map.of(Library.OPTION_CLASSLOADER, C.class.getClassLoader());
        Native.register(C.class, NativeLibrary.getInstance(resource, options));
    }

    private C() {}

    private static boolean runsOnMusl() {
        try {
            return Platform.isLinux() && Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/ld-musl-");
        } catch (IOException hidden) {
            return false;
        }
    }

    static String string(long address) {
        return new Pointer(address).getString(0, "UTF-8");
    }

    static String string(long address, long length) {
        return new String(new Pointer(address).getByteArray(0, Math.toIntExact(length)), UTF_8);
    }

    static int[] ints(long address, long count) {
        return count == 0 ? new int[0] : new Pointer(address).getIntArray(0, Math.toIntExact(count));
    }

    static byte[] path(Path path) {
        return path == null ? null : Native.toByteArray(path.toFile().getPath(), PATHS);
    }

    static native long shoshi_status_message(int status);

    static native int shoshi_model_default(long[] out);
    static native int shoshi_model_open_with(
            byte[] path, byte[] dictionary, int flags, long[] out, byte[] message, long capacity);
    static native int shoshi_model_with_lists(long model, byte[] path, long[] out, byte[] message, long capacity);
    static native void shoshi_model_free(long model);

    static native int shoshi_parser_with_limit(long model, long limit, int flags, long[] out);
    static native int shoshi_parser_parse_utf16(
            long parser, char[] text, long length, int flags, long[] spans, long[] count);
    static native int shoshi_parser_parse_batch(
            long parser, char[] text, int[] lengths, long count, int flags, long[] results, long[] spans, long[] total);
    static native float shoshi_parser_confidence(long parser);
    static native long shoshi_parser_error(long parser);
    static native void shoshi_parser_free(long parser);

    static native int shoshi_bibliography_new(long model, long[] out);
    static native int shoshi_bibliography_add(long list, byte[] text, long length, int flags);
    static native int shoshi_bibliography_read(long list, byte[] content, long length, int flags);
    static native int shoshi_bibliography_read_file(long list, byte[] path, int flags);
    static native int shoshi_bibliography_set_encoding(long list, byte[] label);
    static native int shoshi_bibliography_dedupe(long list, int flags);
    static native long shoshi_bibliography_count(long list);
    static native int shoshi_bibliography_get(long list, long index, long[] out);
    static native int shoshi_bibliography_export(long list, int format, int flags, long[] text, long[] length);
    static native int shoshi_bibliography_link(long list, long index, float threshold);
    static native int shoshi_bibliography_clear(long list);
    static native long shoshi_bibliography_error(long list);
    static native void shoshi_bibliography_free(long list);

    static native int shoshi_extractor_new(long model, long[] out);
    static native int shoshi_extractor_add_line(long extractor, byte[] text, long length, float[] box);
    static native int shoshi_extractor_add_word(long extractor, byte[] text, long length, float[] box);
    static native int shoshi_extractor_end_line(long extractor);
    static native int shoshi_extractor_end_page(long extractor);
    static native int shoshi_extractor_finish(long extractor);
    static native int shoshi_extractor_read(long extractor, byte[] document, long length);
    static native int shoshi_extractor_take(long extractor, long list);
    static native long shoshi_extractor_error(long extractor);
    static native void shoshi_extractor_free(long extractor);

    static native int shoshi_index_build(
            Pointer catalogues, long count, byte[] path, long[] skipped, byte[] message, long capacity);
    static native int shoshi_index_open(byte[] path, int flags, long[] out, byte[] message, long capacity);
    static native long shoshi_index_count(long index);
    static native void shoshi_index_free(long index);
}
