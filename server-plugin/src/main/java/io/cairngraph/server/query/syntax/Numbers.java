package io.cairngraph.server.query.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Number literals, typed as by TinkerPop's grammar: an integer is the first of int, long and BigInteger that holds it. */
public final class Numbers {
    /** Reading a number takes time that grows with the square of its digits. */
    private static final int LONGEST = 10_000;

    private Numbers() {}

    public static Number read(String literal, boolean negative, @Nullable Span place) {
        if (literal.length() > LONGEST) {
            throw new Mistake(place, "A number has at most " + LONGEST + " digits.");
        }
        String text = literal.toLowerCase(Locale.ROOT).replace("_", "");
        boolean hexadecimal = text.startsWith("0x") && text.length() > 2;
        char last = text.charAt(text.length() - 1);
        boolean suffixed = Character.digit(last, hexadecimal ? 16 : 10) < 0;
        String digits = text.substring(hexadecimal ? 2 : 0, text.length() - (suffixed ? 1 : 0));
        String signed = negative ? "-" + digits : digits;
        char suffix = suffixed ? last : ' ';
        try {
            if (!hexadecimal && (digits.contains(".") || digits.contains("e") || "fdm".indexOf(suffix) >= 0)) {
                return fraction(signed, suffix);
            }
            return integer(new BigInteger(signed, hexadecimal ? 16 : digits.startsWith("0") ? 8 : 10), suffix);
        } catch (NumberFormatException e) {
            throw new Mistake(place, "This is not a number. Write one such as 42, 42L or 4.2, or put text in quotes.");
        } catch (ArithmeticException e) {
            throw new Mistake(place, "This number is too large for the type that its last letter names.");
        }
    }

    private static Number fraction(String digits, char suffix) {
        return switch (suffix) {
            case 'f' -> Float.valueOf(digits);
            case 'm', 'g' -> decimal(digits);
            case 'd', ' ' -> Double.valueOf(digits);
            default -> throw new NumberFormatException();
        };
    }

    /** Comparing or converting one writes out the zeros that its exponent stands for. */
    private static BigDecimal decimal(String digits) {
        BigDecimal decimal = new BigDecimal(digits);
        if (Math.abs((long) decimal.scale()) > LONGEST) {
            throw new ArithmeticException();
        }
        return decimal;
    }

    private static Number integer(BigInteger value, char suffix) {
        char type = suffix != ' ' ? suffix : value.bitLength() < 32 ? 'i' : value.bitLength() < 64 ? 'l' : 'n';
        return switch (type) {
            case 'b' -> value.byteValueExact();
            case 's' -> value.shortValueExact();
            case 'i' -> value.intValueExact();
            case 'l' -> value.longValueExact();
            case 'n', 'g' -> value;
            default -> throw new NumberFormatException();
        };
    }
}
