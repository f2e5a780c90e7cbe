package shoshi;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * All that is known of one reference.
 *
 * @param record the printed values, unless the text is no reference
 * @param match the cited work, once linking has found it
 * @param error why the text was refused
 * @param places where an extractor found it
 * @param list which of the document's lists it is in
 * @param id its id in an export or a JSON line
 * @param noteNumber the number or mark of the note that cites it, as printed
 * @param locator the place that it cites, such as a page
 * @param isFurtherCitation whether it is an "ibid." or a short citation in a note
 * @param cluster the number that the references to one work share after de-duplication
 * @param line its line in an export or a list, from 1; else 0
 */
public record Reference(String text, List<Span> spans, float confidence, Optional<BibliographicRecord> record,
        Optional<Match> match, Optional<String> error, List<Place> places, int list, String id, String file,
        String noteNumber, String locator, boolean isFurtherCitation, OptionalInt cluster, long line) {
    /**
     * The work in a catalogue that a reference cites.
     *
     * @param record the catalogue's values
     * @param differences the fields that were printed otherwise
     */
    public record Match(String id, float score, BibliographicRecord record, Set<Label> differences) {}

    /**
     * The part of one line that holds some of a reference. Pages and lines count from 0 through the document.
     *
     * @param span the index of the field's span, or none for the reference as a whole
     * @param byteStart an offset into the line in UTF-8
     */
    public record Place(OptionalInt span, int page, int line, int byteStart, int byteEnd, Optional<Box> box) {}
}
