package fallow.hetnet;

/** A channel of a station, both counted from 0. Stations are numbered macro first, then pico, then femto. */
public record StationChannel(int station, int channel) {}
