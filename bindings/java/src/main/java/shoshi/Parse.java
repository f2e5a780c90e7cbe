package shoshi;

import java.util.List;
import java.util.Optional;

/**
 * The fields of one reference.
 *
 * @param spans in the order of the text; none if it is no reference
 * @param confidence the probability that every field is right, or 0 where it was not asked for
 * @param error why a reference in a batch was refused
 */
public record Parse(List<Span> spans, float confidence, Optional<ShoshiException> error) {}
