package shoshi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shoshi.BibliographicRecord.Date;
import shoshi.BibliographicRecord.Name;
import shoshi.BibliographicRecord.Names;
import shoshi.Reference.Match;
import shoshi.Reference.Place;

/**
 * Copies the structs of shoshi.h, member by member in their order. JNA's {@code Structure} is far slower.
 * An instance serves one bibliography, for as long as that does not change.
 */
final class Structs {
    // Their sizes in bytes, on 64-bit platforms.
    private static final int REFERENCE = 128, RECORD = 408, NAME = 40, PLACE = 40, MATCH = 24;

    /** Most strings are empty and share one address, so knowing it saves most calls into C. */
    private long empty;

    Reference reference(long address) {
        ByteBuffer in = copy(address, REFERENCE);
        byte[] utf8 = copy(in.getLong(), in.getLong()).array();
        String text = new String(utf8, UTF_8);
        int[] rows = C.ints(in.getLong(), in.getLong() * Span.INTS);
        for (int at = 0; at < rows.length && text.length() < utf8.length; at += Span.INTS) {
            rows[at + 1] = new String(utf8, 0, rows[at + 1], UTF_8).length();
            rows[at + 2] = new String(utf8, 0, rows[at + 2], UTF_8).length();
        }
        List<Span> spans = Span.of(text, rows, 0, rows.length / Span.INTS);
        List<Place> places = array(in, PLACE, Structs::place);
        Optional<BibliographicRecord> record = pointer(in).map(this::record);
        Optional<Match> match = pointer(in).map(this::match);
        Optional<String> error = pointer(in).map(C::string);
        return new Reference(text, spans, in.getFloat(), record, match, error, places, in.getInt(), text(in), text(in),
                text(in), text(in), in.getInt() != 0, number(in), in.getLong());
    }

    /** All bits set, as in SHOSHI_WHOLE and SHOSHI_NO_CLUSTER, means none. */
    private static OptionalInt number(ByteBuffer in) {
        int number = in.getInt();
        return number < 0 ? OptionalInt.empty() : OptionalInt.of(number);
    }

    private static Place place(ByteBuffer in) {
        OptionalInt span = number(in);
        int page = in.getInt(), line = in.getInt(), start = in.getInt(), end = in.getInt();
        boolean hasBox = in.getInt() != 0;
        Box box = new Box(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
        return new Place(span, page, line, start, end, hasBox ? Optional.of(box) : Optional.empty());
    }

    private Match match(long address) {
        ByteBuffer in = copy(address, MATCH);
        String id = text(in);
        BibliographicRecord record = record(in.getLong());
        float score = in.getFloat();
        int bits = in.getInt();
        Stream<Label> differences = Stream.of(Label.ALL).filter(label -> (bits >> label.ordinal() & 1) != 0);
        return new Match(id, score, record, differences.collect(Collectors.toUnmodifiableSet()));
    }

    private BibliographicRecord record(long address) {
        ByteBuffer in = copy(address, RECORD);
        return new BibliographicRecord(text(in), text(in), text(in), text(in), text(in), text(in), text(in), text(in),
                text(in), text(in), text(in), text(in), text(in), text(in), text(in), text(in), text(in), text(in),
                text(in), text(in), text(in), text(in), text(in), text(in), text(in), names(in), names(in), names(in),
                date(in), date(in), date(in), date(in), text(in), text(in), text(in), text(in), text(in), text(in),
                text(in), text(in), text(in));
    }

    private Names names(ByteBuffer in) {
        List<Name> list = array(in, NAME, name -> new Name(text(name), text(name), text(name), text(name), text(name)));
        Names names = new Names(list, in.getInt() != 0);
        in.getInt(); // Padding.
        return names;
    }

    private static Optional<Date> date(ByteBuffer in) {
        Date date = new Date(in.getInt(), in.getInt(), in.getInt(), in.getInt());
        return date.year() == 0 ? Optional.empty() : Optional.of(date);
    }

    private String text(ByteBuffer in) {
        long address = in.getLong();
        String text = address == empty ? "" : C.string(address);
        if (text.isEmpty()) {
            empty = address;
        }
        return text;
    }

    private static Optional<Long> pointer(ByteBuffer in) {
        return Optional.of(in.getLong()).filter(address -> address != 0);
    }

    /** Reads a pointer and a count, and then the items. */
    private static <T> List<T> array(ByteBuffer in, int size, Function<ByteBuffer, T> item) {
        long address = in.getLong(), count = in.getLong();
        ByteBuffer items = copy(address, count * size);
        List<T> list = new ArrayList<>();
        while (items.hasRemaining()) {
            list.add(item.apply(items));
        }
        return List.copyOf(list);
    }

    private static ByteBuffer copy(long address, long size) {
        byte[] bytes = size == 0 ? new byte[0] : new Pointer(address).getByteArray(0, Math.toIntExact(size));
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }
}
