import shoshi.Bibliography;
import shoshi.Format;
import shoshi.Model;
import shoshi.Parser;
import shoshi.Span;

/** Prints the fields of a reference, then its BibTeX. */
public class Example {
    public static void main(String[] arguments) {
        String text = "Codd, E. F. (1970). A relational model of data. Communications of the ACM, 13(6), 377-387.";
        try (Model model = Model.openDefault();
                Parser parser = new Parser(model);
                Bibliography references = new Bibliography(model)) {
            for (Span span : parser.parse(text).spans()) {
                System.out.println(span.label() + " " + span.text());
            }
            references.add(text);
            System.out.print(references.export(Format.BIBTEX));
        }
    }
}
