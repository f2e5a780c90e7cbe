package shoshi;

import java.util.List;
import java.util.Optional;

/**
 * What a reference says; shoshi.h describes each field. A string that it does not give is empty.
 *
 * @param kind the type of work, as CSL names it
 * @param container the journal, proceedings, book or web site that holds the work
 * @param summary the abstract
 */
public record BibliographicRecord(String kind, String marker, String title, String container, String event,
        String series, String volume, String issue, String pages, String pageCount, String yearSuffix, String publisher,
        String institution, String location, String edition, String genre, String number, String doi, String url,
        String arxiv, String pmid, String pmcid, String isbn, String issn, String note, Names authors, Names editors,
        Names translators, Optional<Date> issued, Optional<Date> issuedEnd, Optional<Date> originalDate,
        Optional<Date> accessed, String court, String section, String version, String archive, String archiveLocation,
        String language, String otherTitle, String summary, String keywords) {
    /** A person, or else a body in {@code literal}. */
    public record Name(String family, String given, String particle, String suffix, String literal) {}

    /**
     * The people or bodies in one role.
     *
     * @param etAl whether the reference leaves some out
     */
    public record Names(List<Name> list, boolean etAl) {}

    /** A part that was not printed is 0. Seasons run from 1 for spring to 4. */
    public record Date(int year, int month, int day, int season) {}
}
