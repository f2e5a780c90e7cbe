package shoshi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import shoshi.ShoshiException.Status;

/** Reads the folder that tests/bindings/run.sh prepares. */
@EnabledIfEnvironmentVariable(named = "SHOSHI_FIXTURES", matches = ".+")
class ShoshiTest {
    /** Each is what C found, in bytes of UTF-8, then a tab and the reference. */
    private final List<String> fromC = Files.readAllLines(fixture("spans.txt"));
    private final List<String> texts = fromC.stream().map(line -> line.substring(line.indexOf('\t') + 1)).toList();
    private final String english = texts.get(0), japanese = texts.get(1);
    private final Model model = Model.openDefault();
    private final Parser parser = new Parser(model);
    private final Bibliography list = new Bibliography(model);

    ShoshiTest() throws IOException {}

    private static Path fixture(String name) {
        return Path.of(System.getenv("SHOSHI_FIXTURES"), name);
    }

    private static ShoshiException failure(Executable call) {
        return assertThrows(ShoshiException.class, call);
    }

    private static String inBytes(String text, Parse parse) {
        return parse.spans().stream()
                .map(span -> "%s:%d:%d ".formatted(span.label().name().toLowerCase(Locale.ROOT),
                        text.substring(0, span.start()).getBytes(UTF_8).length,
                        text.substring(0, span.end()).getBytes(UTF_8).length))
                .collect(Collectors.joining("", "", "\t" + text));
    }

    @Test
    void spansAreThoseOfC() {
        List<String> many = Collections.nCopies(30, texts).stream().flatMap(List::stream).toList();
        List<Parse> parses = parser.parseBatch(many);
        for (int i = 0; i < many.size(); i++) {
            assertEquals(fromC.get(i % fromC.size()), inBytes(many.get(i), parses.get(i)));
            assertEquals(parser.parse(many.get(i)), parses.get(i));
        }
        assertEquals(new Span(Label.AUTHOR, "𠮷田太郎", 0, 5, 0), parser.parse(japanese).spans().get(0));
        list.add(japanese);
        assertEquals(parser.parseWithConfidence(japanese).spans(), list.references().get(0).spans());
    }

    @Test
    void aRefusedReferenceFailsAlone() {
        List<Parse> parses = parser.parseBatchWithConfidence(List.of("a\ud800", "a".repeat(20_000), english));
        assertEquals(Status.ENCODING, parses.get(0).error().orElseThrow().status());
        assertTrue(parses.get(1).error().orElseThrow().getMessage().contains("16384"));
        assertEquals(parser.parseWithConfidence(english), parses.get(2));
        assertEquals(Status.LIMIT, failure(() -> new Parser(model, 9).parse(english)).status());
    }

    @Test
    void aBadFileIsNamed() {
        ShoshiException missing = failure(() -> Model.open(Path.of("missing.model")));
        assertTrue(missing.status() == Status.NOT_FOUND && missing.getMessage().contains("missing.model"));
        assertEquals(Status.FOREIGN, failure(() -> Index.open(fixture("page.txt"), Opening.COPY)).status());
    }

    @Test
    void recordsAndExports() {
        assertEquals("", list.export(Format.RIS));
        Stream.of(english, "Ibid., p. 380.", "a".repeat(20_000), "").forEach(list::add);
        List<Reference> references = list.references();
        BibliographicRecord record = references.get(0).record().orElseThrow();
        assertEquals(List.of("article-journal", "377-387", ""), List.of(record.kind(), record.pages(), record.note()));
        assertEquals("Codd", record.authors().list().get(0).family());
        assertEquals(Optional.of(new BibliographicRecord.Date(1970, 0, 0, 0)), record.issued());
        assertEquals(record.title(), references.get(1).record().orElseThrow().title());
        assertTrue(references.get(2).error().isPresent() && references.get(3).record().isEmpty());
        assertTrue(list.export(Format.BIBTEX).startsWith("@article"));
    }

    @Test
    void extractingAndLinking() throws IOException {
        try (Extractor extractor = new Extractor(model); Index index = Index.open(fixture("catalogue.index"))) {
            extractor.read(Files.readAllBytes(fixture("page.txt")));
            float top = 0;
            for (String line : Files.readAllLines(fixture("page.txt"))) {
                Box box = new Box(line.startsWith(" ") ? 24 : 0, top, 6 * line.length(), top + 10);
                extractor.addLine(line.strip(), box);
                top += 12;
            }
            extractor.finish();
            extractor.take(list);
            list.link(index);
        }
        List<Reference> references = list.references();
        assertEquals(8, references.size());
        Reference.Match match = references.get(0).match().orElseThrow();
        assertEquals(List.of("10.1145/362384.362685", Set.of()), List.of(match.record().doi(), match.differences()));
        assertTrue(references.get(2).match().isEmpty());
        Reference.Place place = references.get(4).places().get(0);
        assertEquals(List.of(7, 84f), List.of(place.line(), place.box().orElseThrow().top()));
        assertTrue(list.exportCorrected(Format.RIS).contains("10.1145"));
    }

    @Test
    void exportsAreReadAndDeduplicated() {
        list.read(fixture("export.ris"));
        list.read((english + "\n" + japanese).getBytes(UTF_8), Plain.LINES);
        Reference first = list.references().get(0);
        assertEquals(List.of("codd70", fixture("export.ris").toString(), 1L, true),
                List.of(first.id(), first.file(), first.line(), first.cluster().isEmpty()));
        BibliographicRecord record = first.record().orElseThrow();
        assertEquals(List.of("13", "databases; relations"), List.of(record.volume(), record.keywords()));
        list.dedupe();
        assertEquals(List.of(0, 1, 0, 2), list.references().stream().map(each -> each.cluster().getAsInt()).toList());
        list.unique();
        assertEquals(3, list.references().size());
    }

    @Test
    void bytesInAnotherEncoding() {
        list.setEncoding("windows-1252");
        list.read(new byte[] {'C', 'a', 'f', (byte) 0xe9}, Plain.LINES);
        assertEquals("Café", list.references().get(0).text());
    }

    @Test
    void anIndexIsBuilt(@TempDir Path folder) throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.ris"), "TY  - JOUR\nER  - \n"), path = folder.resolve("index");
        Index.Skipped skipped = Index.build(List.of(fixture("export.ris"), bad), path);
        assertTrue(skipped.records() == 1 && skipped.first().contains("bad.ris:1"));
        try (Index index = Index.open(path)) {
            assertEquals(2, index.size());
        }
        assertEquals(Status.INVALID, failure(() -> Index.build(List.of(), path)).status());
    }

    @Test
    void aListModelOfOnesOwn() {
        Bibliography found = new Bibliography(model.withLists(fixture("lists.model")));
        found.read(fixture("page.txt"));
        assertEquals(4, found.references().size());
        assertEquals(Status.FOREIGN, failure(() -> model.withLists(fixture("page.txt"))).status());
    }

    @Test
    void threadsShareAParserUntilItCloses() throws InterruptedException {
        Parse expected = parser.parse(japanese);
        model.close();
        assertThrows(IllegalStateException.class, () -> new Parser(model));
        var pool = Executors.newFixedThreadPool(8);
        var warm = new CountDownLatch(200);
        var futures = Stream.generate(() -> pool.submit(() -> {
            while (true) {
                warm.countDown();
                assertEquals(expected, parser.parse(japanese));
            }
        })).limit(8).toList();
        warm.await(10, TimeUnit.SECONDS);
        parser.close();
        parser.close();
        for (var future : futures) {
            Throwable cause = assertThrows(ExecutionException.class, future::get).getCause();
            assertInstanceOf(IllegalStateException.class, cause);
        }
        pool.shutdown();
    }
}
