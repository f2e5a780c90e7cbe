package shoshi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;

/** A list of references with their records, to read, link and export. */
public final class Bibliography implements AutoCloseable {
    final Handle handle;

    /** An empty bibliography, whose references the model parses. */
    public Bibliography(Model model) {
        handle = model.handle.shared(from -> new Handle(
                "bibliography", (out, message) -> C.shoshi_bibliography_new(from, out), C::shoshi_bibliography_free));
    }

    /** Parses a reference and appends it, completing "ibid." from those before. If refused, it has an error. */
    public void add(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        try {
            call(list -> C.shoshi_bibliography_add(list, utf8, utf8.length, C.CONFIDENCE));
        } catch (ShoshiException error) {
            if (!error.isRefusal()) {
                throw error;
            }
        }
    }

    /** Gives each reference the work that it cites as its match, if one scores 0.5 or more. */
    public void link(Index index) {
        link(index, 0.5f);
    }

    /** Links with another least score, from 0 to 1. */
    public void link(Index index, float threshold) {
        call(list -> index.handle.shared(works -> C.shoshi_bibliography_link(list, works, threshold)));
    }

    /** A copy of the references. */
    public List<Reference> references() {
        Structs structs = new Structs();
        return handle.exclusive(list -> LongStream.range(0, C.shoshi_bibliography_count(list)).mapToObj(index -> {
            long[] out = new long[1];
            check(C.shoshi_bibliography_get(list, index, out), list);
            return structs.reference(out[0]);
        }).toList());
    }

    /** One document with the printed values. */
    public String export(Format format) {
        return export(format, 0);
    }

    /** One document, with each match's record in place of the printed one. */
    public String exportCorrected(Format format) {
        return export(format, C.CORRECTED);
    }

    private String export(Format format, int flags) {
        return handle.exclusive(list -> {
            long[] text = new long[1], length = new long[1];
            check(C.shoshi_bibliography_export(list, format.ordinal(), flags, text, length), list);
            return C.string(text[0], length[0]);
        });
    }

    /** Drops all the references, to start another list. */
    public void clear() {
        call(C::shoshi_bibliography_clear);
    }

    private void call(LongToIntFunction call) {
        handle.exclusive(list -> check(call.applyAsInt(list), list));
    }

    private static Void check(int status, long list) {
        return Handle.check(status, list, C::shoshi_bibliography_error);
    }

    @Override
    public void close() {
        handle.close();
    }
}
