import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import shoshi.Model;
import shoshi.Parser;

/** Prints references per CPU second through the Java binding, garbage collection included, for a file of one a line. */
public class Parse {
    /** The process's clock ticks slowly, so a pass must be long. */
    private static final int REPEATS = 20;

    private static double seconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    public static void main(String[] arguments) throws IOException {
        List<String> texts = Files.readAllLines(Path.of(arguments[0]));
        try (Model model = Model.openDefault(); Parser parser = new Parser(model)) {
            double best = 0;
            for (int pass = 0; pass < 8; pass++) {
                double start = seconds();
                for (int i = 0; i < REPEATS; i++) {
                    parser.parseBatch(texts);
                }
                best = Math.max(best, REPEATS * texts.size() / (seconds() - start));
            }
            System.out.println(Math.round(best));
        }
    }
}
