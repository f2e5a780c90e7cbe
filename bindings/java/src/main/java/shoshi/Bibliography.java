package shoshi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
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

    /**
     * Appends the references of a document, such as a PDF, or the records of an export, known by its content.
     * If that is broken, those before the fault stay.
     */
    public void read(byte[] content) {
        read(content, Plain.PAGES);
    }

    /** Reads content, and says what plain text is. */
    public void read(byte[] content, Plain plain) {
        call(list -> C.shoshi_bibliography_read(list, content, content.length, plain.flags()));
    }

    /** Reads a file, which its references then name. */
    public void read(Path path) {
        read(path, Plain.PAGES);
    }

    /** Reads a file, and says what plain text is. */
    public void read(Path path, Plain plain) {
        call(list -> C.shoshi_bibliography_read_file(list, C.path(path), plain.flags()));
    }

    /** Names the encoding of the text that is read from now on, by its WHATWG label, such as "shift_jis". */
    public void setEncoding(String label) {
        call(list -> C.shoshi_bibliography_set_encoding(list, (label + '\0').getBytes(UTF_8)));
    }

    /** Gives the references to one work the same cluster. */
    public void dedupe() {
        call(list -> C.shoshi_bibliography_dedupe(list, 0));
    }

    /** De-duplicates, and leaves one reference for each work. */
    public void unique() {
        call(list -> C.shoshi_bibliography_dedupe(list, C.UNIQUE));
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
