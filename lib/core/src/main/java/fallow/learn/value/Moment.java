package fallow.learn.value;

/** Which of a transition's two observations. */
enum Moment {
    BEFORE,
    AFTER
}
