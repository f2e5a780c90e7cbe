import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import shoshi.Bibliography;
import shoshi.Extractor;
import shoshi.Format;
import shoshi.Index;
import shoshi.Model;
import shoshi.Parse;
import shoshi.Parser;

/** The Java binding's runner. driver.py states the protocol. */
public final class Runner {
    private final String job;
    private final Parser parser;
    private final Extractor extractor;
    private final Bibliography list;
    private final Index index;

    private Runner(String job, String file) {
        Model model = job.equals("parse") && !file.isEmpty() ? Model.open(Path.of(file)) : Model.openDefault();
        this.job = job;
        parser = new Parser(model);
        extractor = new Extractor(model);
        list = new Bibliography(model);
        index = job.equals("link") ? Index.open(Path.of(file)) : null;
    }

    private static long spans(List<Parse> parses) {
        long count = 0;
        for (Parse parse : parses) {
            count += parse.spans().size();
        }
        return count;
    }

    private long run(List<String> batch) {
        boolean isOne = batch.size() == 1;
        switch (job) {
            case "open":
                try (Model model = Model.openDefault(); Parser opened = new Parser(model)) {
                    return opened.parse(batch.get(0)).spans().size();
                }
            case "parse":
                return spans(isOne ? List.of(parser.parse(batch.get(0))) : parser.parseBatch(batch));
            case "confidence":
                return spans(isOne ? List.of(parser.parseWithConfidence(batch.get(0)))
                                   : parser.parseBatchWithConfidence(batch));
            case "extract":
                list.clear();
                extractor.read(String.join("\n", batch).getBytes(UTF_8));
                extractor.take(list);
                break;
            case "read", "read-dedupe":
                list.clear();
                batch.forEach(path -> list.read(Path.of(path)));
                break;
            default:
                list.clear();
                batch.forEach(list::add);
        }
        if (job.endsWith("dedupe")) {
            list.dedupe();
        }
        switch (job) {
            case "records", "extract", "read", "read-dedupe", "dedupe":
                return list.references().stream().filter(reference -> reference.record().isPresent()).count();
            case "link":
                list.link(index);
                return list.references().stream().filter(reference -> reference.match().isPresent()).count();
            default:
                return list.export(Format.valueOf(job.toUpperCase(Locale.ROOT))).isEmpty() ? 0 : 1;
        }
    }

    public static void main(String[] arguments) throws IOException {
        List<String> ended = List.of(Files.readString(Path.of(arguments[1])).split("\n", -1));
        List<String> lines = ended.subList(0, ended.size() - 1);
        int size = Integer.parseInt(arguments[2]);
        Runner runner = new Runner(arguments[0], arguments[3]);
        while (System.in.read() >= 0) {
            long count = 0;
            for (int at = 0; at < lines.size(); at += size) {
                count += runner.run(lines.subList(at, at + size));
            }
            System.out.println(count);
        }
    }
}
