package fallow.notebook;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Any text as LaTeX that needs no package, and about how wide it is. */
final class LatexText {
    /** Shows a letter if the document can set it, and otherwise its number in Unicode. */
    static final String LETTER_COMMAND = "\\FallowLetter";

    static final String LETTER_DEFINITION = "\\providecommand" + LETTER_COMMAND
            + "[2]{\\ifdefined\\Umathchar#1\\else\\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else[U+#2]\\fi\\fi}%\n";

    private static final Map<String, String> COMMANDS = new HashMap<>();
    private static final Map<String, String> ACCENTS =
            pairs("\u0300 ` \u0301 ' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 \" \u030A r \u030B H \u030C v"
                    + " \u0323 d \u0327 c");

    static {
        pairs(
                        "{ \\{ } \\} $ \\$ & \\& # \\# % \\% _ \\_ \" \\texttt{\\char34} ` \\texttt{\\char18} – -- — --- ‘ ` ’ ' “ `` ” ''"
                                + " \u00A0 ~ \u202F \\, ′ $'$ ° $^\\circ$ ✓ $\\surd$ ✔ $\\surd$ ✗ $\\times$ ✘ $\\times$ − $-$"
                                // At the start of a row, these two would be read as part of the \\ before them.
                                + " [ {[} * {*}")
                .forEach(COMMANDS::put);
        pairs("\\ textbackslash ^ textasciicircum ~ textasciitilde < textless > textgreater | textbar … dots ß ss æ ae"
                        + " Æ AE œ oe Œ OE ø o Ø O ł l Ł L ı i § S † dag ‡ ddag ¡ textexclamdown ¿ textquestiondown")
                .forEach((letter, name) -> COMMANDS.put(letter, "\\" + name + "{}"));
        pairs("α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa"
                        + " λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ phi ϕ phi χ chi ψ psi"
                        + " ω omega Γ Gamma Δ Delta ∆ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi"
                        + " Ω Omega ± pm ∓ mp ≤ leq ≥ geq ≠ neq ≈ approx ∼ sim ≡ equiv ∝ propto ≪ ll ≫ gg ∞ infty × times"
                        + " · cdot ⋅ cdot ÷ div √ surd ∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup ∩ cap ∅ emptyset ∀ forall"
                        + " ∃ exists ∑ Sigma ∏ Pi ∂ partial ∇ nabla ℓ ell → rightarrow ← leftarrow ↔ leftrightarrow"
                        + " ↑ uparrow ↓ downarrow ⇒ Rightarrow • bullet ∗ ast ‖ Vert ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil")
                .forEach((letter, name) -> COMMANDS.put(letter, "$\\" + name + "$"));
        COMMANDS.putAll(pairs("Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X ο o ⁄ / ‐ - ‑ -"));
    }

    /** These are not in LaTeX's usual font encoding. */
    private static final String T1_LETTERS = "«»‹›„‚ðÐþÞđĐŋŊąĄęĘįĮǫǪųŲ";

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9. ]*");

    private static final Pattern PIECE =
            Pattern.compile("(?<low>[\u2080-\u209C\u1D62-\u1D6A\u2C7C]+)|(?<high>[²³¹\u2070-\u207F\u1D40]+)|\\X");

    /** TeX would join these pairs into one sign, such as a dash. */
    private static final Pattern LIGATURE = Pattern.compile("[-–—][-–—]|['’”]['’”]|[!?‘“][‘“]|,,");

    private record Width(String letters, double ems) {}

    private static final List<Width> WIDTHS = List.of(
            new Width("0123456789aceogz/", 0.5),
            new Width("il.,:;!'[]|", 0.28),
            new Width(" -fjrst()I", 0.39),
            new Width("bdhknpquvxy_", 0.56),
            new Width("\u202F", 0.17),
            new Width("±−", 0.78),
            new Width("MW", 1.03));

    private LatexText() {}

    /** Without the signs that show nothing, with thin spaces round ±, and with a true minus before a number. */
    static String cleaned(String text) {
        return Normalizer.normalize(text, Form.NFC)
                .replaceAll("[\\p{Cf}\uFE0F]", "")
                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp} ]+", " ")
                .strip()
                .replace(" ± ", "\u202F±\u202F")
                .replaceAll("(?<=^|[ (\\[])-(?=[\\d∞])", "−");
    }

    static String escaped(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        var latex = new StringBuilder();
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            String script = piece.group("low") != null ? "sub" : piece.group("high") != null ? "super" : "";
            String lowered = Normalizer.normalize(piece.group(), Form.NFKC);
            latex.append(
                    script.isEmpty() || lowered.equals(piece.group())
                            ? letter(piece.group())
                            : "\\text" + script + "script{" + escaped(lowered) + "}");
            if (LIGATURE.matcher(text).region(piece.start(), text.length()).lookingAt()) {
                latex.append("{\\kern0pt}");
            }
        }
        return latex.toString();
    }

    /** In Computer Modern, which is wider than Times. It errs on the wide side. */
    static double widthEms(String text) {
        return text.codePoints().mapToDouble(LatexText::widthEms).sum();
    }

    private static double widthEms(int letter) {
        for (Width width : WIDTHS) {
            if (width.letters.indexOf(letter) >= 0) {
                return width.ems;
            }
        }
        if (letter < 128) {
            return 0.84;
        }
        String latex = escaped(Character.toString(letter));
        return latex.contains(LETTER_COMMAND) ? 4.9 : latex.contains("script") ? 0.5 : 1;
    }

    private static String letter(String letter) {
        if (COMMANDS.containsKey(letter) || StringUtils.isAsciiPrintable(letter)) {
            return COMMANDS.getOrDefault(letter, letter);
        }
        if (T1_LETTERS.contains(letter)) {
            return "{\\fontencoding{T1}\\selectfont " + letter + "}";
        }
        String plainer = Normalizer.normalize(letter, Form.NFKC);
        if (!plainer.equals(letter)) {
            return escaped(plainer);
        }
        return accented(Normalizer.normalize(letter, Form.NFD))
                .orElseGet(() -> letter.codePoints()
                        .mapToObj(code -> String.format(
                                Locale.ROOT, "%s{%s}{%04X}", LETTER_COMMAND, Character.toString(code), code))
                        .reduce("", String::concat));
    }

    /** A Latin letter and then its accents. */
    private static Optional<String> accented(String parts) {
        List<String> accents =
                parts.codePoints().skip(1).mapToObj(Character::toString).toList();
        if (!parts.matches("[A-Za-z].+") || !ACCENTS.keySet().containsAll(accents)) {
            return Optional.empty();
        }
        String latex = parts.substring(0, 1);
        // Unicode lists an accent below first, and TeX needs it outermost.
        for (int i = accents.size() - 1; i >= 0; i--) {
            latex = "\\" + ACCENTS.get(accents.get(i)) + "{" + latex + "}";
        }
        return Optional.of(latex);
    }

    /** Keys and values in turn, between spaces. */
    private static Map<String, String> pairs(String list) {
        String[] words = list.split(" ", -1);
        Map<String, String> pairs = new HashMap<>();
        for (int i = 0; i < words.length; i += 2) {
            pairs.put(words[i], words[i + 1]);
        }
        return pairs;
    }
}
