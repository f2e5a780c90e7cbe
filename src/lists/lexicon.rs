//! The classes of words that tell references from prose, and the headings that open and close lists.
//!
//! The tagger sees classes and never words, so what it learns in one language carries over to the others here.

/// What the tagger knows of a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Class {
    /// Past either end of the row.
    #[default]
    Edge,
    Lower,
    Capital,
    Upper,
    /// A capital with its full stop.
    Initial,
    /// Up to three capitals without one.
    Initials,
    Letter,
    /// An article or preposition, which titles have too.
    Small,
    CapitalSmall,
    /// A pronoun, conjunction or verb, which titles seldom have.
    Prose,
    CapitalProse,
    And,
    Particle,
    Others,
    Editor,
    In,
    /// A word before a volume or a page.
    Locator,
    Publisher,
    Venue,
    Body,
    City,
    Month,
    /// A word that stands near an address: "retrieved".
    Online,
    /// A word that opens a note: "see".
    See,
    /// A word that stands for the author before: "ders.".
    Same,
    Caption,
    /// A word of addresses, biographies and imprints.
    Contact,
    Address,
    Year,
    Number,
    LongNumber,
    Range,
    Decimal,
    ShortKanji,
    LongKanji,
    Katakana,
    Hiragana,
    Comma,
    Stop,
    Colon,
    Semicolon,
    Open,
    Close,
    OpenSquare,
    CloseSquare,
    Quote,
    Slash,
    Dash,
    /// Several dashes, or a long one.
    Rule,
    /// A hyphen that breaks a word at the end of the row.
    Hyphen,
    Bullet,
    Sign,
}

use Class::*;

const WORDS: &[(Class, &str)] = &[
    (
        Small,
        "the of an on for to with from by at as into between among through towards toward under über uber \
        die das dem des ein eine einer eines einem einen im am zur zum zu für fur fiir mit bei aus auf nach vom als \
        unter zwischen durch um le les du un une dans pour sur au aux par en el los las con para por em na no nas \
        nos do dos il della delle dei degli nel nella het een voor",
    ),
    (
        Prose,
        "is are was were be been being has have had not that this these those which we our it its they their \
        there them he she his her would could should might can must will also however thus therefore because although \
        but if than then when while whereas such only both each very here does did so any some most more may shown \
        used found based rather often whether who where about \
        ist sind wird werden wurde wurden worden waren sein hat haben hatte nicht sich auch dass daß diese dieser \
        dieses diesem diesen es sie er wir man ihre ihrer ihren seine seiner aber jedoch sondern wenn weil da damit \
        dabei dann daher also nur noch schon bereits sehr mehr kann können muss müssen soll sollte lässt wie hier \
        sowie bzw etwa allem ob denn doch zwar keine kein immer gibt dies \
        est sont été qui que ne pas ce cette ces nous elle ils mais comme plus se ser son fue como pero este esta \
        foi foram são não mais che non sono questo questa anche zijn niet wordt",
    ),
    (And, "and und et och og"),
    (Particle, "van von de der den la di del da ten ter jr"),
    (Others, "al coll"),
    (
        Editor,
        "ed eds editor editors edited hg hrsg hgg hrg herausgegeben éd éds dir org orgs coord cura trans \
        translated übers bearb",
    ),
    (In, "in"),
    (
        Locator,
        "vol volume pp pages page issue nr number bd band heft jg jahrgang seite seiten aufl auflage edn \
        edition suppl chapter ff tome",
    ),
    (
        Publisher,
        "press verlag verl publishers publisher publishing publications books springer wiley elsevier \
        routledge sage suhrkamp campus blackwell macmillan palgrave erlbaum gruyter nomos beltz juventa budrich \
        editora editorial editore éditions presses kluwer penguin pergamon",
    ),
    (
        Venue,
        "journal zeitschrift review revue revista rivista proceedings proc conference conf symposium workshop \
        transactions quarterly bulletin annals letters lett rev phys acta jahrbuch archiv handbook handbuch thesis \
        dissertation diss phd report paper papers arxiv preprint ieee acm sci res med biol chem psychol int natl",
    ),
    (
        Body,
        "university universität universitat univ institute institut department ministry commission council \
        association society organization organisation office bureau agency committee bundesamt bundesministerium \
        stiftung oecd unesco",
    ),
    (
        City,
        "london york oxford cambridge berlin frankfurt münchen munchen stuttgart hamburg wiesbaden opladen \
        weinheim köln bonn göttingen tübingen bielefeld leipzig heidelberg münster wien zürich bern paris chicago \
        boston washington princeton amsterdam dordrecht roma milano madrid paulo tokyo geneva brussels",
    ),
    (
        Month,
        "january february march april june july august september october november december jan feb apr jun jul \
        aug sep sept oct nov dec januar februar märz mai juni juli oktober dezember",
    ),
    (Online, "doi url retrieved accessed available online verfügbar zugriff abgerufen abruf stand isbn pmid"),
    (See, "see cf vgl siehe ibid ebd ebenda cit zit voir cfr compare"),
    (Same, "ders dies idem eadem"),
    (Caption, "table tab figure fig tabelle abbildung abb source quelle note notes anmerkung"),
    (
        Contact,
        "email mail tel fax phone professor prof dr lecturer received accepted revised submitted copyright \
        issn correspondence address keywords downloaded citation anschrift korrespondenz mitarbeiter mitarbeiterin \
        geb arbeitsschwerpunkte forschungsschwerpunkte interests eingereicht angenommen",
    ),
];

const SLOTS: usize = 4096;

/// Adds a byte of a word in lower case to its hash.
pub const fn extend(hash: u32, byte: u8) -> u32 {
    (hash ^ byte as u32).wrapping_add(0x100).wrapping_mul(0x0100_0193).rotate_left(13)
}

const fn slot_of(table: &[(u32, Class); SLOTS], hash: u32) -> usize {
    let mut slot = (hash.wrapping_mul(0x9E37_79B9) >> 20) as usize;
    while table[slot].0 != hash && !matches!(table[slot].1, Edge) {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// Where a word is listed twice, the later class holds.
static TABLE: [(u32, Class); SLOTS] = {
    let mut table = [(0, Edge); SLOTS];
    let mut list = 0;
    while list < WORDS.len() {
        let (class, bytes) = (WORDS[list].0, WORDS[list].1.as_bytes());
        let (mut at, mut hash) = (0, 0);
        while at <= bytes.len() {
            if at == bytes.len() || bytes[at] == b' ' {
                table[slot_of(&table, hash)] = (hash, class);
                hash = 0;
            } else {
                hash = extend(hash, bytes[at]);
            }
            at += 1;
        }
        list += 1;
    }
    table
};

/// The class of the word with this hash, if it is listed.
pub fn word_class(hash: u32) -> Option<Class> {
    Some(TABLE[slot_of(&TABLE, hash)].1).filter(|&class| class != Edge)
}

/// The class of a run of kanji, which its end decides.
pub fn kanji_class(run: &str, length: usize) -> Class {
    let ends = |endings: &[&str]| endings.iter().any(|ending| run.ends_with(ending));
    match run.chars().next_back() {
        Some('巻' | '号' | '頁' | '第') => Locator,
        Some('編' | '訳' | '著') => Editor,
        Some('年' | '月' | '日') if length == 1 => Month,
        Some('図' | '表' | '注') if length == 1 => Caption,
        Some('他') if length <= 6 => Others,
        Some('誌' | '報') if length > 2 => Venue,
        _ if length < 2 => ShortKanji,
        _ if ends(&["書房", "書店", "書院", "出版", "出版会", "社", "堂", "閣", "館"]) => Publisher,
        _ if ends(&["論文集", "論集", "紀要", "報告", "論文", "大会", "論叢", "評論"]) => Venue,
        _ if ends(&["大学", "学会", "研究所", "研究科", "協会", "委員会", "省", "庁"]) => Body,
        _ if ends(&["閲覧", "参照", "入手先"]) => Online,
        _ if ends(&["受付", "採録", "受理", "会員", "卒業", "修了", "従事", "教授"]) => Contact,
        _ if ends(&["前掲", "同上", "前掲書"]) => See,
        _ if length <= 5 => ShortKanji,
        _ => LongKanji,
    }
}

/// What a row would open, if it is a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    None,
    List,
    /// It has a list's word among others: "Literature review", "Further reading and sources".
    PerhapsList,
    Notes,
    /// What follows a list.
    Closing,
    Chapter,
}

#[rustfmt::skip]
const LIST_WORDS: &[&str] = &[
    "literatur", "reference", "referenz", "referên", "referenc", "référence", "bibliogra", "bibliográ",
    "quellen", "workscited", "sources", "schrifttum", "reading", "publikationen", "publications",
    "veröffentlichungen", "文献", "文獻", "参考資料", "참고문헌", "литератур",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "references", "reference", "referencelist", "listofreferences", "referencescited", "literature",
    "literaturecited", "citedliterature", "bibliography", "selectedbibliography", "selectbibliography",
    "workscited", "referencesandnotes", "notesandreferences", "furtherreading", "literatur",
    "literaturverzeichnis", "literaturliste", "literaturangaben", "literaturhinweise", "literaturnachweise",
    "zitierteliteratur", "verwendeteliteratur", "weiterführendeliteratur", "quellenverzeichnis",
    "literaturundquellen", "quellenundliteratur", "quellenundliteraturverzeichnis", "sekundärliteratur",
    "primärliteratur", "bibliographie", "bibliografie", "referenzen", "schrifttum", "références",
    "référencesbibliographiques", "referencias", "referências", "referênciasbibliográficas",
    "referenciasbibliográficas", "bibliografia", "bibliografía", "literatura", "literatuur", "文献", "参考文献",
    "引用文献", "参照文献", "引用参考文献", "参考引用文献", "文献一覧", "参考文献一覧", "文献リスト", "主要参考文献", "参考文獻", "참고문헌", "литература",
    "списоклитературы",
];
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "notes", "note", "endnotes", "footnotes", "anmerkungen", "anmerkung", "endnoten", "fußnoten", "notas", "注",
    "註", "注釈", "脚注",
];
#[rustfmt::skip]
const CLOSINGS: &[&str] = &[
    "appendix", "appendices", "annex", "anhang", "anlage", "acknowledg", "danksagung", "abouttheauthor",
    "author", "autor", "zurperson", "zumautor", "zurautor", "überdenautor", "überdieautor", "biograph",
    "contact", "kontakt", "correspond", "korrespondenz", "anschrift", "address", "citation", "zitation",
    "abstract", "summary", "zusammenfassung", "résumé", "resumen", "supplement", "supporting", "funding",
    "impressum", "index", "register", "付録", "謝辞", "著者", "索引",
];
#[rustfmt::skip]
const CHAPTERS: &[&str] = &[
    "introduction", "conclusion", "discussion", "results", "method", "background", "contents", "chapter",
    "einleitung", "fazit", "ausblick", "diskussion", "ergebnisse", "inhalt", "kapitel", "schluss", "はじめに",
    "おわりに", "まとめ", "結論", "考察", "目次",
];

/// Only the letters count, so that numbers, brackets and spacing (`参 考 文 献`) make no difference.
pub fn heading(text: &str) -> Heading {
    let text = match text.split_once(['.', ' ']) {
        Some((numeral, rest)) if numeral.bytes().all(|byte| b"IVX".contains(&byte)) => rest,
        _ => text,
    };
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase);
    let letters: String = letters.take(48).collect();
    if letters.is_empty() || text.starts_with(char::is_lowercase) && letters.len() > 12 {
        Heading::None
    } else if LISTS.contains(&&*letters) {
        Heading::List
    } else if NOTES.contains(&&*letters) {
        Heading::Notes
    } else if LIST_WORDS.iter().any(|word| letters.contains(word)) {
        Heading::PerhapsList
    } else if CLOSINGS.iter().any(|word| letters.starts_with(word)) {
        Heading::Closing
    } else if CHAPTERS.iter().any(|word| letters.starts_with(word)) {
        Heading::Chapter
    } else {
        Heading::None
    }
}
