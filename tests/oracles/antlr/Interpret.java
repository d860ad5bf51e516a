// Runs ANTLR's interpreter. Each line of the input is a grammar and its texts, all in Base64 and
// apart by blanks. Each line of the output has a result for each text, apart by tabs, or is
// `invalid` if ANTLR refuses the grammar.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.antlr.v4.runtime.*;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.LexerGrammar;

public class Interpret {
    static final BaseErrorListener STOP = new BaseErrorListener() {
        @Override
        public void syntaxError(Recognizer<?, ?> recognizer, Object symbol, int line, int column,
                                String message, RecognitionException cause) {
            throw new ParseCancellationException();
        }
    };

    static String decoded(String text) {
        return new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
    }

    static String shape(ParseTree node, Grammar grammar) {
        if (node.getPayload() instanceof Token token) return token.getType() == Token.EOF ? "" : ".";
        StringBuilder text = new StringBuilder("(");
        text.append(grammar.getRule(((RuleContext) node).getRuleIndex()).name);
        for (int i = 0; i < node.getChildCount(); ++i) text.append(shape(node.getChild(i), grammar));
        return text + ")";
    }

    // The tokens for a lexer grammar, and else the tree of the first rule.
    static String result(Grammar grammar, String text) {
        Lexer lexer = grammar.createLexerInterpreter(CharStreams.fromString(text));
        lexer.removeErrorListeners();
        lexer.addErrorListener(STOP);
        try {
            if (grammar.isLexer()) {
                List<String> tokens = new ArrayList<>();
                Token token;
                while ((token = lexer.nextToken()).getType() != Token.EOF)
                    tokens.add(lexer.getVocabulary().getSymbolicName(token.getType()) + ":" + token.getText());
                // ANTLR loses the text of a `more` that ends the input. To plyx that is an error.
                return token.getStartIndex() < text.length() ? "error" : String.join(" ", tokens);
            }
            ParserInterpreter parser = grammar.createParserInterpreter(new CommonTokenStream(lexer));
            parser.removeErrorListeners();
            parser.addErrorListener(STOP);
            return shape(parser.parse(0), grammar);
        } catch (ParseCancellationException | java.util.EmptyStackException error) {
            return "error";
        }
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null;) {
            String[] fields = line.split(" ", -1);
            String source = decoded(fields[0]);
            Grammar grammar = source.startsWith("lexer") ? new LexerGrammar(source) : new Grammar(source);
            if (grammar.tool.getNumErrors() > 0) {
                System.out.println("invalid");
                continue;
            }
            List<String> results = new ArrayList<>();
            for (int i = 1; i < fields.length; ++i) results.add(result(grammar, decoded(fields[i])));
            System.out.println(String.join("\t", results));
        }
    }
}
