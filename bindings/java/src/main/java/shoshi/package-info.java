/**
 * Turns printed bibliographic references, in many scripts, into linked records.
 *
 * <p>Every object may be shared between threads. A {@link shoshi.Model} and an {@link shoshi.Index} serve them in
 * parallel; calls on any other object take turns. Results are immutable copies. Close an object to free its memory at
 * once: later calls then throw {@link java.lang.IllegalStateException}.
 */
package shoshi;
