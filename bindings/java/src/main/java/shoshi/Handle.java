package shoshi;

import com.sun.jna.Native;
import java.lang.ref.Cleaner;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/** A C handle, which is freed once: on closing, or else after it becomes unreachable. */
final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    interface Constructor {
        int create(long[] out, byte[] message);
    }

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final String kind;
    private final Cleaner.Cleanable cleanable;
    private long address;

    Handle(String kind, Constructor constructor, LongConsumer free) {
        long[] out = new long[1];
        byte[] buffer = new byte[4096];
        int status = constructor.create(out, buffer);
        if (status != 0) {
            String message = Native.toString(buffer, "UTF-8");
            throw new ShoshiException(status, message.isEmpty() ? C.string(C.shoshi_status_message(status)) : message);
        }
        this.kind = kind;
        address = out[0];
        cleanable = CLEANER.register(this, () -> free.accept(out[0]));
    }

    /** Runs a call that others may run at the same time. */
    <T> T shared(LongFunction<T> call) {
        return under(lock.readLock(), call);
    }

    /** Runs a call that needs the handle to itself. */
    <T> T exclusive(LongFunction<T> call) {
        return under(lock.writeLock(), call);
    }

    /** Throws the handle's own message, which {@code error} gives, unless the status is a success. */
    static Void check(int status, long address, LongUnaryOperator error) {
        if (status != 0) {
            throw new ShoshiException(status, C.string(error.applyAsLong(address)));
        }
        return null;
    }

    private <T> T under(Lock held, LongFunction<T> call) {
        held.lock();
        try {
            if (address == 0) {
                throw new IllegalStateException("the " + kind + " is closed");
            }
            return call.apply(address);
        } finally {
            held.unlock();
            java.lang.ref.Reference.reachabilityFence(this);
        }
    }

    /** Waits for the calls under way. */
    void close() {
        lock.writeLock().lock();
        try {
            address = 0;
            cleanable.clean();
        } finally {
            lock.writeLock().unlock();
        }
    }
}
