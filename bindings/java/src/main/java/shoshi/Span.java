package shoshi;

import java.util.List;

/**
 * One field of a reference.
 *
 * @param text {@code reference.substring(start, end)}, since offsets count UTF-16 units
 * @param confidence the probability that the field is right, or 0 where it was not asked for
 */
public record Span(Label label, String text, int start, int end, float confidence) {
    /** The ints in a {@code shoshi_span}. */
    static final int INTS = 4;

    static List<Span> of(String reference, int[] rows, int first, int count) {
        Span[] spans = new Span[count];
        for (int i = 0, at = first * INTS; i < count; i++, at += INTS) {
            int start = rows[at + 1], end = rows[at + 2];
            float confidence = Float.intBitsToFloat(rows[at + 3]);
            spans[i] = new Span(Label.ALL[rows[at]], reference.substring(start, end), start, end, confidence);
        }
        return List.of(spans);
    }
}
