package fallow.input;

/** A setting that is a list, and that a bare number shortens or lengthens without losing what is listed. */
public interface Counted {
    Counted withCount(int count);
}
