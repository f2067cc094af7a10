package io.cairngraph.benchmarks.search;

import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Made-up data that is the same in every JVM: texts whose words follow Zipf's law, places around towns, and vectors. */
public final class Corpus {
    public static final int DIMENSIONS = 128;

    private static final int VOCABULARY = 100_000;
    private static final int TOWNS = 2000;
    private static final int CLUSTERS = 500;
    private static final String CONSONANTS = "bcdfghjklmnprstvwxyz";
    private static final String VOWELS = "aeiou";

    private Corpus() {}

    private static SplittableRandom random(int kind, int number) {
        return new SplittableRandom((long) kind << 32 | number);
    }

    /** The most frequent has the rank 1. */
    public static String word(int rank) {
        StringBuilder word = new StringBuilder();
        long syllables = rank * 48_271L % 1_000_000;
        for (int i = 0; i < 3; i++, syllables /= 100) {
            word.append(CONSONANTS.charAt((int) (syllables % 20))).append(VOWELS.charAt((int) (syllables / 20 % 5)));
        }
        return word.toString();
    }

    /** From 6 to 18 words. */
    public static String text(int element) {
        SplittableRandom random = random(1, element);
        StringJoiner text = new StringJoiner(" ");
        for (int left = random.nextInt(6, 19); left > 0; left--) {
            text.add(word((int) Math.pow(VOCABULARY, random.nextDouble())));
        }
        return text.toString();
    }

    /** Longitude and latitude. */
    public static double[] place(int element) {
        SplittableRandom random = random(2, element);
        SplittableRandom town = random(3, random.nextInt(TOWNS));
        return new double[] {
            rounded(town.nextDouble(-175, 175) + 0.2 * random.nextGaussian()),
            rounded(town.nextDouble(-55, 65) + 0.2 * random.nextGaussian())
        };
    }

    public static String point(int element) {
        double[] place = place(element);
        return "POINT(" + place[0] + " " + place[1] + ")";
    }

    private static double rounded(double degrees) {
        return Math.rint(degrees * 1e5) / 1e5;
    }

    /** A cluster's centre and the spread around it are both standard normal. */
    public static float[] vector(int element) {
        SplittableRandom random = random(4, element);
        SplittableRandom centre = random(5, random.nextInt(CLUSTERS));
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] = (float) (centre.nextGaussian() + random.nextGaussian());
        }
        return vector;
    }
}
