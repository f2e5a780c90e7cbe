package shoshi;

import java.nio.file.Path;

/** A trained model. What is made from it stays usable after it is closed. */
public final class Model implements AutoCloseable {
    final Handle handle;

    private Model(Handle.Constructor constructor) {
        handle = new Handle("model", constructor, C::shoshi_model_free);
    }

    /** Opens the model that is part of the library. */
    public static Model openDefault() {
        return new Model((out, message) -> C.shoshi_model_default(out));
    }

    /** Maps a model file. */
    public static Model open(Path path) {
        return open(path, null, Opening.MAP);
    }

    /** Opens a model file. With a null dictionary it uses its own, or else the default one. */
    public static Model open(Path path, Path dictionary, Opening opening) {
        return new Model((out, message) -> C.shoshi_model_open_with(
                C.path(path), C.path(dictionary), opening.flags(), out, message, message.length));
    }

    /** A model that parses as this one does, and finds references on pages with a file from {@code train-lists}. */
    public Model withLists(Path path) {
        return handle.shared(model -> new Model((out, message) ->
                C.shoshi_model_with_lists(model, C.path(path), out, message, message.length)));
    }

    @Override
    public void close() {
        handle.close();
    }
}
