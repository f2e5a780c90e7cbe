package shoshi;

/** A rectangle on a page, in any unit. The top is less than the bottom. */
public record Box(float left, float top, float right, float bottom) {}
