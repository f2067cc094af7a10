package io.cairngraph.search.geo;

/**
 * A vector in space; one of length 1 is a place on the earth. Working with these, neither the date line nor a pole is a
 * special case. Distances are straight lines through the sphere, called chords, which order as distances on it do.
 */
public record Vec(double x, double y, double z) {
    /** The chord within which two things touch, about a tenth of a millimetre. */
    static final double TOLERANCE = 1e-11;

    /** The earth's mean radius in metres. */
    private static final double RADIUS = 6_371_008.8;

    /** Takes degrees, and throws {@link IllegalArgumentException} for any out of range. */
    public static Vec at(double longitude, double latitude) {
        if (!(Math.abs(longitude) <= 180)) {
            throw new IllegalArgumentException("the longitude " + longitude + " is not between -180 and 180");
        }
        if (!(Math.abs(latitude) <= 90)) {
            throw new IllegalArgumentException(
                    "the latitude " + latitude + " is not between -90 and 90 (the longitude comes first)");
        }
        double east = Math.toRadians(longitude);
        double north = Math.toRadians(latitude);
        return new Vec(Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north));
    }

    public static double metres(double chord) {
        return 2 * RADIUS * Math.asin(Math.min(1, chord / 2));
    }

    static double chord(double metres) {
        return 2 * Math.sin(Math.min(Math.PI, metres / RADIUS) / 2);
    }

    Vec plus(Vec other) {
        return new Vec(x + other.x, y + other.y, z + other.z);
    }

    Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y, z - other.z);
    }

    Vec times(double factor) {
        return new Vec(x * factor, y * factor, z * factor);
    }

    double dot(Vec other) {
        return x * other.x + y * other.y + z * other.z;
    }

    Vec cross(Vec other) {
        return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    double length() {
        return Math.sqrt(dot(this));
    }

    /** The zero vector stays as it is. */
    Vec unit() {
        double length = length();
        return length == 0 ? this : times(1 / length);
    }

    double chordTo(Vec other) {
        return minus(other).length();
    }
}
