import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * Adds calls of judgetrace.TraceFrame to one file. Each write to a local is copied to a slot of the frame, so that no
 * hook reads a variable which javac might not know to be assigned.
 */
final class TraceHooks extends TreeScanner<Void, Void> {
    private static final String FRAME = "judgetrace.TraceFrame";
    private static final int SITES_PER_FILE = 1 << 20;
    private static final Set<String> READERS = Set.of("Scanner", "InputStreamReader", "StreamTokenizer");
    private static final Set<Tree.Kind> COUNTING = Set.of(Tree.Kind.PREFIX_INCREMENT, Tree.Kind.PREFIX_DECREMENT,
            Tree.Kind.POSTFIX_INCREMENT, Tree.Kind.POSTFIX_DECREMENT);

    private final TraceText text;
    private final int firstSite;
    private final TraceNames names;
    /** Null where there are no steps: in a field's value, or in a lambda that is one expression. */
    private Body body;
    private int bodyCount;
    private int classDepth;

    /** Of a method, a constructor, an initializer or a lambda. */
    private static final class Body {
        String frame;
        /** Null unless it is a method with a value. */
        Tree resultType;
        /** The variables in scope, by slot. */
        final List<String> slots = new ArrayList<>();
        /** By label, the hook that a `continue` needs. The empty label is the innermost loop's. */
        final Map<String, String> continues = new HashMap<>();
        /** That of the last step, if every way to here comes from that. */
        int line;
    }

    TraceHooks(final TraceText text, final int file, final TraceNames names) {
        this.text = text;
        this.names = names;
        firstSite = file * SITES_PER_FILE;
    }

    // Hooks, as text

    private int site(final Tree tree) {
        return firstSite + text.lineAt(text.start(tree));
    }

    private String hook(final String name, final Object... arguments) {
        return body.frame + "." + name + "("
                + List.of(arguments).stream().map(String::valueOf).collect(Collectors.joining(",")) + ")";
    }

    private static String quoted(final Object name) {
        return "\"" + name + "\"";
    }

    private String lineHook(final Tree tree) {
        return hook("line", site(tree), body.slots.size());
    }

    /** Statements that share a line share its step. */
    private String step(final Tree tree) {
        final int line = text.lineAt(text.start(tree));
        final boolean isNew = line != body.line;
        body.line = line;
        return isNew ? lineHook(tree) + ";" : "";
    }

    private String setHook(final String name) {
        return hook("set", body.slots.lastIndexOf(name), quoted(name), name);
    }

    private String declare(final CharSequence name, final boolean isSet) {
        if (name.length() == 0 || "_".contentEquals(name)) {
            return "";
        }
        body.slots.add(name.toString());
        return (isSet ? setHook(name.toString()) : hook("declare", body.slots.size() - 1, quoted(name))) + ";";
    }

    private void inScope(final Runnable work) {
        final int slots = body.slots.size();
        work.run();
        body.slots.subList(slots, body.slots.size()).clear();
    }

    private void in(final Body inner, final Runnable work) {
        final Body outer = body;
        body = inner;
        work.run();
        body = outer;
    }

    // Classes and calls

    @Override
    public Void visitClass(final ClassTree tree, final Void none) {
        boolean isAnnounced = tree.getSimpleName().length() == 0 || classDepth != 0 && tree.getKind() == Tree.Kind.CLASS
                && !tree.getModifiers().getFlags().contains(Modifier.STATIC);
        ++classDepth;
        for (final Tree member : tree.getMembers()) {
            if (!isAnnounced && isStaticField(member, tree)) {
                // To read a field any earlier would initialize the class.
                text.before(member, "static final boolean $traced = " + FRAME + ".announce(" + (classDepth == 1)
                        + "," + literalOf(tree) + ");");
                isAnnounced = true;
            }
            if (member instanceof BlockTree) {
                final BlockTree block = (BlockTree) member;
                call(block, text.start(block), block.isStatic() ? "<static>" : "<initializer>", null, List.of(),
                        !block.isStatic());
            } else {
                in(null, () -> scan(member, null));
            }
        }
        --classDepth;
        return null;
    }

    /** The class of a file that declares none has no name to use. */
    private String literalOf(final ClassTree tree) {
        return text.start(tree) >= 0 && text.start(tree) < text.start(tree.getMembers().get(0))
                ? tree.getSimpleName() + ".class" : "java.lang.invoke.MethodHandles.lookup().lookupClass()";
    }

    private boolean isStaticField(final Tree member, final ClassTree owner) {
        // An enum's constants count as static, but have no modifiers in the text.
        return member instanceof VariableTree && (owner.getKind() == Tree.Kind.INTERFACE
                || ((VariableTree) member).getModifiers().getFlags().contains(Modifier.STATIC)
                && text.end(((VariableTree) member).getModifiers()) > text.start(member));
    }

    @Override
    public Void visitAnnotation(final AnnotationTree tree, final Void none) {
        return null;
    }

    @Override
    public Void visitMethod(final MethodTree tree, final Void none) {
        if (tree.getBody() != null) {
            final int header = Math.min(text.start(tree.getBody()),
                    text.find('(', Math.max(text.start(tree), text.end(tree.getModifiers()))));
            final Tree type = tree.getReturnType();
            call(tree.getBody(), header, type == null ? "<init>" : tree.getName().toString(),
                    type == null || "void".equals(type.toString()) ? null : type, tree.getParameters(),
                    !tree.getModifiers().getFlags().contains(Modifier.STATIC));
        }
        return null;
    }

    @Override
    public Void visitLambdaExpression(final LambdaExpressionTree tree, final Void none) {
        if (tree.getBody() instanceof BlockTree) {
            call((BlockTree) tree.getBody(), text.start(tree), "<lambda>", null, tree.getParameters(), false);
        } else {
            in(null, () -> scan(tree.getBody(), null));
        }
        return null;
    }

    private void call(final BlockTree block, final int header, final String name, final Tree resultType,
            final List<? extends VariableTree> parameters, final boolean hasThis) {
        final List<? extends StatementTree> all = block.getStatements();
        // A call of another constructor may not be within a `try`.
        int first = all.size();
        while (first != 0 && !callsConstructor(all.get(first - 1))) {
            --first;
        }
        final int start = first != 0 ? text.end(all.get(first - 1)) : text.find('{', text.start(block)) + 1;
        final List<? extends StatementTree> statements = all.subList(first, all.size());
        in(new Body(), () -> {
            body.frame = "$frame" + ++bodyCount;
            body.resultType = resultType;
            text.insert(start, "final " + FRAME + " " + body.frame + " = " + FRAME + ".enter("
                    + (firstSite + text.lineAt(header)) + "," + quoted(name) + "); try {"
                    + (hasThis ? declare("this", true) : ""));
            parameters.forEach(parameter -> text.insert(start, declare(parameter.getName(), true)));
            statements(statements);
            final String thrown = "$thrown" + bodyCount;
            text.insert(text.end(block) - 1, "} catch (java.lang.Throwable " + thrown + ") {" + hook("thrown")
                    + "; throw " + thrown + "; } finally {" + hook("leave") + "; }");
        });
    }

    private static boolean callsConstructor(final StatementTree statement) {
        final Tree call = statement instanceof ExpressionStatementTree
                ? ((ExpressionStatementTree) statement).getExpression() : null;
        return call instanceof MethodInvocationTree
                && ((MethodInvocationTree) call).getMethodSelect().toString().matches("(?s)this|(.*\\.)?super");
    }

    // Statements

    private void statements(final List<? extends StatementTree> statements) {
        final StringBuilder declared = new StringBuilder();
        boolean isListOpen = false;
        for (final StatementTree statement : statements) {
            if (statement instanceof VariableTree) {
                // `int a, b;` is two trees, and nothing can stand between them.
                final VariableTree variable = (VariableTree) statement;
                text.before(variable, isListOpen ? "" : step(variable));
                scan(variable.getInitializer(), null);
                declared.append(declare(variable.getName(), variable.getInitializer() != null));
                isListOpen = text.at(text.end(variable) - 1) != ';';
                if (!isListOpen) {
                    text.after(variable, declared.toString());
                    declared.setLength(0);
                }
            } else {
                statement(statement);
            }
        }
    }

    /** In a place where several can stand. */
    private void statement(final StatementTree whole) {
        final List<String> labels = new ArrayList<>(List.of(""));
        StatementTree tree = whole;
        while (tree instanceof LabeledStatementTree) {
            labels.add(((LabeledStatementTree) tree).getLabel().toString());
            tree = ((LabeledStatementTree) tree).getStatement();
        }
        if (tree instanceof EnhancedForLoopTree) {
            forEach((EnhancedForLoopTree) tree, whole, labels);
        } else if (tree instanceof ForLoopTree) {
            text.before(whole, step(tree) + hook("keep", body.slots.size()) + ";");
            forLoop((ForLoopTree) tree, labels);
        } else if (tree instanceof WhileLoopTree) {
            whileLoop((WhileLoopTree) tree, labels);
        } else if (tree instanceof DoWhileLoopTree) {
            doLoop((DoWhileLoopTree) tree, labels);
        } else {
            final boolean isStep = !(tree instanceof BlockTree || tree instanceof ClassTree
                    || tree.getKind() == Tree.Kind.EMPTY_STATEMENT
                    || tree instanceof TryTree && ((TryTree) tree).getResources().isEmpty());
            text.before(whole, isStep ? step(tree) : "");
            final StatementTree inner = tree;
            inScope(() -> inner.accept(this, null));
        }
    }

    /** Only statements that have had no hooks come here: those after the arrow of a `case`. */
    @Override
    public Void scan(final Tree tree, final Void none) {
        if (body == null || tree == null || tree instanceof VariableTree || tree instanceof ClassTree
                || tree instanceof CaseTree) {
            super.scan(tree, none);
        } else if (tree instanceof StatementTree) {
            branch((StatementTree) tree, "", "");
        } else {
            inScope(() -> super.scan(tree, none)); // It may be a `switch`.
        }
        return null;
    }

    private void branch(final StatementTree tree, final String first, final String last) {
        final int line = body.line;
        // With `if (true)`, what follows counts as reachable.
        text.before(tree, "{" + first + (last.isEmpty() ? "" : "if (true) {"));
        statement(tree);
        text.after(tree, (last.isEmpty() ? "" : "}" + last) + "}");
        body.line = body.line == line ? line : 0;
    }

    @Override
    public Void visitBlock(final BlockTree tree, final Void none) {
        if (body == null) {
            return super.visitBlock(tree, none);
        }
        inScope(() -> statements(tree.getStatements()));
        return null;
    }

    @Override
    public Void visitCase(final CaseTree tree, final Void none) {
        if (body == null) {
            return super.visitCase(tree, none);
        }
        final int line = body.line;
        if (tree.getStatements() == null) {
            super.visitCase(tree, none);
        } else {
            statements(tree.getStatements());
        }
        body.line = body.line == line ? line : 0;
        return null;
    }

    @Override
    public Void visitIf(final IfTree tree, final Void none) {
        if (body == null) {
            return super.visitIf(tree, none);
        }
        scan(tree.getCondition(), null);
        inScope(() -> branch(tree.getThenStatement(), holds(tree, tree.getCondition()), ""));
        final String fails = hook("test", site(tree), false) + ";";
        if (tree.getElseStatement() == null) {
            text.after(tree, " else {" + fails + "}");
        } else {
            branch(tree.getElseStatement(), fails, "");
        }
        return null;
    }

    private String holds(final Tree place, final ExpressionTree condition) {
        final StringBuilder hooks = new StringBuilder(hook("test", site(place), true) + ";");
        if (condition != null) {
            TraceNames.boundWhenTrue(condition).forEach(name -> hooks.append(declare(name, true)));
        }
        return hooks.toString();
    }

    @Override
    public Void visitTry(final TryTree tree, final Void none) {
        if (body == null) {
            return super.visitTry(tree, none);
        }
        inScope(() -> {
            for (final Tree resource : tree.getResources()) {
                if (resource instanceof VariableTree) {
                    scan(((VariableTree) resource).getInitializer(), null);
                    text.insert(text.start(tree.getBlock()) + 1, declare(((VariableTree) resource).getName(), true));
                }
            }
            visitBlock(tree.getBlock(), null);
        });
        for (final CatchTree handler : tree.getCatches()) {
            body.line = 0;
            inScope(() -> {
                text.insert(text.start(handler.getBlock()) + 1,
                        step(handler) + declare(handler.getParameter().getName(), true));
                visitBlock(handler.getBlock(), null);
            });
        }
        body.line = 0;
        return tree.getFinallyBlock() == null ? null : visitBlock(tree.getFinallyBlock(), null);
    }

    @Override
    public Void visitReturn(final ReturnTree tree, final Void none) {
        if (body == null || tree.getExpression() == null) {
            return super.visitReturn(tree, none);
        }
        if (body.resultType == null) { // A lambda's is not in the text.
            text.before(tree, hook("returns") + ";");
            return super.visitReturn(tree, none);
        }
        final String result = "$result" + ++bodyCount;
        text.blank(text.start(tree), "return".length());
        text.before(tree, "{" + body.resultType.toString().replace('\n', ' ') + " " + result + " =");
        scan(tree.getExpression(), null);
        text.after(tree, hook("returns", result) + "; return " + result + ";}");
        return null;
    }

    // Loops

    private void loopBody(final StatementTree tree, final List<String> labels, final String first, final String last) {
        final Map<String, String> outer = new HashMap<>(body.continues);
        labels.forEach(label -> body.continues.put(label, last));
        branch(tree, first, last);
        body.continues.putAll(outer);
    }

    @Override
    public Void visitContinue(final ContinueTree tree, final Void none) {
        if (body != null) {
            text.before(tree, body.continues.get(tree.getLabel() == null ? "" : tree.getLabel().toString()));
        }
        return null;
    }

    /**
     * Has `first` run before a loop's condition, and tells its outcome. The operators keep what javac knows to be
     * assigned on either outcome. Returns the hooks that are left for the start of the body.
     */
    private String condition(final Tree place, final ExpressionTree tree, final String first) {
        if (tree == null || names.mayBeConstant(tree)) {
            return "if (" + first + ");" + holds(place, null);
        }
        text.before(tree, "((" + first + " || true) && (");
        scan(tree, null);
        if (!TraceNames.patternNames(tree).isEmpty()) { // `?:` would end their scope.
            text.after(tree, "))");
            return holds(place, tree);
        }
        text.after(tree, " ? " + hook("test", site(place), true) + " || true : " + hook("test", site(place), false)
                + " && false))");
        return "";
    }

    private void whileLoop(final WhileLoopTree tree, final List<String> labels) {
        body.line = text.lineAt(text.start(tree));
        inScope(() -> loopBody(tree.getStatement(), labels, condition(tree, tree.getCondition(), lineHook(tree)), ""));
    }

    private void doLoop(final DoWhileLoopTree tree, final List<String> labels) {
        final ExpressionTree condition = tree.getCondition();
        body.line = 0;
        if (names.mayBeConstant(condition)) {
            loopBody(tree.getStatement(), labels, "", lineHook(condition) + ";");
        } else {
            loopBody(tree.getStatement(), labels, "", "");
            inScope(() -> condition(condition, condition, lineHook(condition)));
        }
        body.line = 0;
    }

    private void forLoop(final ForLoopTree tree, final List<String> labels) {
        inScope(() -> {
            final StringBuilder first = new StringBuilder("(false");
            int place = text.start(tree);
            for (final StatementTree start : tree.getInitializer()) {
                place = text.end(start) - (text.at(text.end(start) - 1) == ';' ? 1 : 0);
                start.accept(this, null);
                if (start instanceof VariableTree) {
                    final String name = ((VariableTree) start).getName().toString();
                    final boolean isSet = ((VariableTree) start).getInitializer() != null;
                    final String declared = declare(name, isSet).replace(";", "");
                    first.append(declared.isEmpty() ? ""
                            : " | (" + hook("has", body.slots.size() - 1) + " || " + declared + ")");
                }
            }
            final String again = lineHook(tree);
            final String left = condition(tree, tree.getCondition(), first + ")");
            if (tree.getUpdate().isEmpty()) {
                text.insert(text.find(')', tree.getCondition() == null ? place : text.end(tree.getCondition())), again);
            } else {
                text.before(tree.getUpdate().get(0), again + ",");
                tree.getUpdate().forEach(update -> update.accept(this, null));
            }
            loopBody(tree.getStatement(), labels, left, "");
        });
    }

    private void forEach(final EnhancedForLoopTree tree, final StatementTree whole, final List<String> labels) {
        text.before(whole, step(tree) + hook("expect", site(tree)) + ";");
        scan(tree.getExpression(), null);
        inScope(() -> {
            final String first = holds(tree, null) + declare(tree.getVariable().getName(), true);
            loopBody(tree.getStatement(), labels, first, lineHook(tree) + ";" + hook("expect", site(tree)) + ";");
        });
        text.after(whole, hook("ended", site(tree)) + ";");
    }

    // Expressions

    private Void write(final ExpressionTree whole, final ExpressionTree target, final ExpressionTree value) {
        String told = null;
        if (body != null && target instanceof IdentifierTree) {
            final String name = target.toString();
            told = body.slots.contains(name) ? setHook(name) : hook("assigned", quoted(name));
        } else if (body != null && target instanceof MemberSelectTree
                && names.classes.contains(((MemberSelectTree) target).getExpression().toString())) {
            told = hook("assigned", quoted(target));
        }
        text.before(whole, told == null ? "" : FRAME + ".first(");
        scan(target, null);
        scan(value, null);
        text.after(whole, told == null ? "" : "," + told + ")");
        return null;
    }

    @Override
    public Void visitAssignment(final AssignmentTree tree, final Void none) {
        return write(tree, tree.getVariable(), tree.getExpression());
    }

    @Override
    public Void visitCompoundAssignment(final CompoundAssignmentTree tree, final Void none) {
        return write(tree, tree.getVariable(), tree.getExpression());
    }

    @Override
    public Void visitUnary(final UnaryTree tree, final Void none) {
        return COUNTING.contains(tree.getKind()) ? write(tree, tree.getExpression(), null)
                : super.visitUnary(tree, none);
    }

    /** These readers can be given their input line by line, unless the program itself asks one for a block. */
    @Override
    public Void visitNewClass(final NewClassTree tree, final Void none) {
        final String type = simpleName(tree);
        final boolean isReader = READERS.contains(type) && !names.classes.contains(type);
        final ExpressionTree source =
                isReader && (!names.readsBlocks || "Scanner".equals(type)) ? firstArgument(tree) : null;
        final boolean isBuffered = source instanceof NewClassTree
                && source.toString().matches("new [\\w.]*BufferedInputStream\\([\\w.]*System\\.in\\b.*");
        final boolean mayBeInput = source instanceof IdentifierTree || source instanceof MemberSelectTree;
        if (isBuffered || mayBeInput) {
            text.before(source, FRAME + (isBuffered ? ".buffered(" : ".byLine("));
            text.after(source, ")");
        }
        return super.visitNewClass(tree, none);
    }

    private static String simpleName(final NewClassTree tree) {
        return tree.getIdentifier().toString().replaceFirst("^java\\.(io|util)\\.", "");
    }

    private static ExpressionTree firstArgument(final NewClassTree tree) {
        return tree.getArguments().isEmpty() ? null : tree.getArguments().get(0);
    }
}
