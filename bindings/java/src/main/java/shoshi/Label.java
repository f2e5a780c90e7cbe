package shoshi;

/** The kind of a field, in the order of the {@code SHOSHI_LABEL_} values of shoshi.h. */
public enum Label {
    MARKER, AUTHOR, EDITOR, TRANSLATOR, TITLE, JOURNAL, CONFERENCE, BOOKTITLE, SERIES, VOLUME, ISSUE, PAGES,
    YEAR, MONTH, DAY, PUBLISHER, INSTITUTION, LOCATION, EDITION, GENRE, DOI, URL, IDENTIFIER, NOTE,
    ACCESSED, COURT, SECTION, VERSION, ARCHIVE, SHELFMARK;

    static final Label[] ALL = values();
}
