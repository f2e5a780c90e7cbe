package shoshi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.LongToIntFunction;

/** Finds the reference lists in documents, read whole or fed in reading order. */
public final class Extractor implements AutoCloseable {
    private final Handle handle;

    /** An extractor whose references the model parses. */
    public Extractor(Model model) {
        handle = model.handle.shared(from -> new Handle(
                "extractor", (out, message) -> C.shoshi_extractor_new(from, out), C::shoshi_extractor_free));
    }

    /** Reads and finishes a whole document of any kind that {@link Bibliography#read(byte[])} takes. */
    public void read(byte[] document) {
        call(extractor -> C.shoshi_extractor_read(extractor, document, document.length));
    }

    /** Adds a line. The box may be null. */
    public void addLine(String text, Box box) {
        byte[] utf8 = text.getBytes(UTF_8);
        call(extractor -> C.shoshi_extractor_add_line(extractor, utf8, utf8.length, edges(box)));
    }

    /** Adds a word to the current line. The box may be null. */
    public void addWord(String text, Box box) {
        byte[] utf8 = text.getBytes(UTF_8);
        call(extractor -> C.shoshi_extractor_add_word(extractor, utf8, utf8.length, edges(box)));
    }

    /** Ends a line of words. */
    public void endLine() {
        call(C::shoshi_extractor_end_line);
    }

    /** Ends a page. */
    public void endPage() {
        call(C::shoshi_extractor_end_page);
    }

    /** Ends the document, so that its last references can be taken. */
    public void finish() {
        call(C::shoshi_extractor_finish);
    }

    /** Moves the references that are complete so far to the end of a bibliography. */
    public void take(Bibliography into) {
        call(extractor -> into.handle.exclusive(list -> C.shoshi_extractor_take(extractor, list)));
    }

    private static float[] edges(Box box) {
        return box == null ? null : new float[] {box.left(), box.top(), box.right(), box.bottom()};
    }

    private void call(LongToIntFunction call) {
        handle.exclusive(extractor -> Handle.check(call.applyAsInt(extractor), extractor, C::shoshi_extractor_error));
    }

    @Override
    public void close() {
        handle.close();
    }
}
