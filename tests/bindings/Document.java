import java.nio.file.Path;
import shoshi.*;

public class Document {
    public static void main(String[] arguments) {
        Bibliography references = new Bibliography(Model.openDefault());
        references.read(Path.of(arguments[0]));
        System.out.print(references.export(Format.BIBTEX));
    }
}
