package shoshi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the fields of references. Give each thread its own to work in parallel. */
public final class Parser implements AutoCloseable {
    /** References to a C call: enough to hide its cost, and few enough to stay in the cache. */
    private static final int BATCH = 256;
    /** The ints in a {@code shoshi_result}. */
    private static final int RESULT_INTS = 4;

    private final Handle handle;

    /** A parser for references of up to 16,384 bytes in UTF-8. */
    public Parser(Model model) {
        this(model, 16384);
    }

    /** A parser for references of up to {@code limit} bytes in UTF-8. */
    public Parser(Model model, int limit) {
        handle = model.handle.shared(from -> new Handle(
                "parser", (out, message) -> C.shoshi_parser_with_limit(from, limit, C.CONFIDENCE, out),
                C::shoshi_parser_free));
    }

    /** Parses one reference. It throws {@link ShoshiException} if the text is too long, or has a lone surrogate. */
    public Parse parse(String text) {
        return handle.exclusive(parser -> parse(parser, text, 0));
    }

    /** The same spans as {@link #parse}, with confidences, for a little more time. */
    public Parse parseWithConfidence(String text) {
        return handle.exclusive(parser -> parse(parser, text, C.CONFIDENCE));
    }

    /** Parses many references at nearly the speed of C. One that is refused has its {@link Parse#error}. */
    public List<Parse> parseBatch(List<String> texts) {
        return parseBatch(texts.toArray(String[]::new), 0);
    }

    /** The same spans as {@link #parseBatch(List)}, with confidences. */
    public List<Parse> parseBatchWithConfidence(List<String> texts) {
        return parseBatch(texts.toArray(String[]::new), C.CONFIDENCE);
    }

    private static Parse parse(long parser, String text, int flags) {
        long[] spans = new long[1], count = new long[1];
        int status = C.shoshi_parser_parse_utf16(parser, text.toCharArray(), text.length(), flags, spans, count);
        Handle.check(status, parser, C::shoshi_parser_error);
        List<Span> found = Span.of(text, C.ints(spans[0], count[0] * Span.INTS), 0, (int) count[0]);
        return new Parse(found, flags == 0 ? 0 : C.shoshi_parser_confidence(parser), Optional.empty());
    }

    private List<Parse> parseBatch(String[] texts, int flags) {
        return handle.exclusive(parser -> {
            List<Parse> parses = new ArrayList<>(texts.length);
            while (parses.size() < texts.length) {
                parseNext(parser, texts, flags, parses);
            }
            return Collections.unmodifiableList(parses);
        });
    }

    /** Appends the parses of the next texts, in one C call. */
    private static void parseNext(long parser, String[] texts, int flags, List<Parse> parses) {
        int first = parses.size(), length = 0;
        int[] lengths = new int[Math.min(BATCH, texts.length - first)];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = texts[first + i].length();
            length = Math.addExact(length, lengths[i]);
        }
        char[] joined = new char[length];
        for (int i = 0, at = 0; i < lengths.length; at += lengths[i++]) {
            texts[first + i].getChars(0, lengths[i], joined, at);
        }

        long[] found = new long[1], spans = new long[1], count = new long[1];
        int status = C.shoshi_parser_parse_batch(
                parser, joined, lengths, lengths.length, flags | C.UTF16, found, spans, count);
        Handle.check(status, parser, C::shoshi_parser_error);
        int[] results = C.ints(found[0], lengths.length * RESULT_INTS), rows = C.ints(spans[0], count[0] * Span.INTS);
        for (int at = 0; at < results.length; at += RESULT_INTS) {
            String text = texts[parses.size()];
            List<Span> fields = Span.of(text, rows, results[at + 1], results[at + 2]);
            float confidence = Float.intBitsToFloat(results[at + 3]);
            parses.add(results[at] == 0 ? new Parse(fields, confidence, Optional.empty()) : refused(parser, text));
        }
    }

    /** A batch gives only a status, and parsing alone gives the message. */
    private static Parse refused(long parser, String text) {
        try {
            return parse(parser, text, 0);
        } catch (ShoshiException error) {
            return new Parse(List.of(), 0, Optional.of(error));
        }
    }

    @Override
    public void close() {
        handle.close();
    }
}
