// The pass between parsing and generating, which binds each name in the syntax tree to its variable.
#include <gridwright/script/compiler/syntax.h>

#include <gridwright/script/bytecode/builtins.h>

#include <unordered_map>

namespace gridwright::script {
namespace {

using Kind = Node::Kind;

/// Calls `onTarget` for each place that a pattern assigns, and `onValue` for its defaults and keys, in running order.
template <typename OnTarget, typename OnValue>
void walkPattern(Node& pattern, OnTarget onTarget, OnValue onValue) {
    const bool destructures = (pattern.is(Kind::Array) || pattern.is(Kind::Object)) && !pattern.parenthesized;
    if (!destructures) return onTarget(pattern);
    for (Node* part : pattern.children) {
        if (!part) continue;
        Node* target = part;
        if (part->is(Kind::Spread)) {
            if (pattern.is(Kind::Object)) refuse(part->place, "a rest property in a pattern is not supported");
            if (part != pattern.children.back()) refuse(part->place, "a rest element must come last");
            target = part->children[0];
        } else if (part->is(Kind::Property)) {
            onValue((*part)[0]);
            target = part->children[1];
        }
        if (target->is(Kind::Assign) && !target->parenthesized && !part->is(Kind::Spread)) {
            onValue((*target)[1]);
            target = target->children[0];
        }
        walkPattern(*target, onTarget, onValue);
    }
}

/// Gives an anonymous function or class the name that a debugger should show.
void suggestName(Node* value, const std::string& name) {
    if (value && value->is(Kind::Function) && value->name.empty()) value->name = name;
    if (!value || !value->is(Kind::Scoped)) return;
    for (const Node* part : value->children)
        if (part->is(Kind::Declarator) && (*part)[1].is(Kind::Class)) suggestName((*part)[1].children[0], name);
}

class Resolver {
public:
    Resolver(SyntaxTree& tree, SourceKind kind)
        : tree_(tree), isLibrary_(kind == SourceKind::Library), declaresGlobals_(kind == SourceKind::Script) {}

    void visit(Node& node) {
        switch (node.kind) {
        case Kind::Name: return use(node);
        case Kind::Function: return function(node);
        case Kind::FunctionDeclaration: return; // Hoisted.
        case Kind::Declaration: return declaration(node);
        case Kind::Assign:
            suggestName(node.children[1], node[0].name);
            visit(node[1]);
            return assignPattern(node[0]);
        case Kind::Compound: assignTarget(node[0][0]); return visit(node[0][1]);
        case Kind::Update: return assignTarget(node[0]);
        case Kind::Member: visitChildren(node); return foldMember(node);
        case Kind::Delete:
            if (!node[0].is(Kind::Member)) refuse(node.place, "'delete' is supported only on a property or an element");
            return visitChildren(node[0]);
        case Kind::Call: return call(node);
        case Kind::Property:
            if (node.patternOnly) refuse(node.place, "a property needs ':' before its value");
            suggestName(node.children[1], toUtf8(node[0].text));
            return visitChildren(node);
        case Kind::Field: suggestName(node.children[2], toUtf8(spellingOf(node[1].text))); return visitChildren(node);
        case Kind::SuperCall:
            visitChildren(node);
            node[1].early = false; // This is what gives it its value.
            return;
        case Kind::Scoped: return constants(node);
        case Kind::Block:
        case Kind::For:
        case Kind::ForOf:
        case Kind::ForIn:
        case Kind::Switch:
        case Kind::Catch: return scoped(node);
        default: return visitChildren(node);
        }
    }

private:
    struct OpenScope {
        Node* node;
        Node* function;
        std::unordered_map<std::string, Binding*> bindings;
    };

    void visitChildren(const Node& node, std::size_t first = 0) {
        for (std::size_t i = first; i < node.children.size(); ++i)
            if (node.children[i]) visit(node[i]);
    }

    Binding* add(OpenScope& scope, const std::string& name, Declared declared) {
        Binding& binding = tree_.bindings.emplace_back(Binding{name, declared, scope.function});
        binding.global = declaresGlobals_ && scope.node == tree_.root && declared != Declared::Parameter;
        binding.ready = !binding.lexical() && declared != Declared::Parameter;
        scope.node->bindings.push_back(&binding);
        return scope.bindings[name] = &binding;
    }

    void declare(Node& name, Declared declared) {
        if (!name.is(Kind::Name) || name.parenthesized || name.name == "this") refuse(name.place, "expected a name");
        OpenScope& scope = scopes_.back();
        const auto found = scope.bindings.find(name.name);
        if (found == scope.bindings.end() || found->second->declared == Declared::Callee) {
            name.binding = add(scope, name.name, declared);
            if (name.binding->global && findGlobalConstant(name.name))
                refuse(name.place, "'" + name.name + "' is built in, so it cannot be declared as a global");
            return;
        }
        const bool mayRepeat = scope.node == scope.function && !found->second->lexical() &&
                               (declared == Declared::Var || declared == Declared::Function);
        if (!mayRepeat) refuseRepeat(name);
        name.binding = found->second;
    }

    [[noreturn]] static void refuseRepeat(const Node& name) {
        refuse(name.place, "'" + name.name + "' is already declared");
    }

    void declarePattern(Node& pattern, Declared declared) {
        walkPattern(
            pattern, [&](Node& name) { declare(name, declared); }, [](Node&) {});
    }

    void declareAll(const Node& declaration) {
        for (const Node* declarator : declaration.children)
            declarePattern((*declarator)[0], declaration.declared);
    }

    void hoistVars(const Node& node) {
        if (node.is(Kind::Declaration) && node.declared == Declared::Var) declareAll(node);
        for (const Node* child : node.children)
            if (child && child->kind >= Kind::Expression) hoistVars(*child);
    }

    /// Declares what a scope's statements declare. Its functions exist from the start, so they are resolved first.
    void hoist(const Node& scope) {
        forEachStatement(scope, [this](const Node& statement) {
            if (statement.is(Kind::Declaration) && statement.declared != Declared::Var) declareAll(statement);
            if (statement.is(Kind::FunctionDeclaration)) declare(statement[0], Declared::Function);
        });
        forEachStatement(scope, [this](const Node& statement) {
            if (statement.is(Kind::FunctionDeclaration)) function(statement[1]);
        });
    }

    void function(Node& node) {
        scopes_.push_back({&node, &node});
        if (node.extends) add(scopes_.back(), "this", Declared::Let);
        const Node& body = *node.children.back();
        const auto targetOf = [](Node& parameter) -> Node& {
            return parameter.is(Kind::Assign) || parameter.is(Kind::Spread) ? parameter[0] : parameter;
        };
        for (Node* parameter : node.children)
            if (parameter != &body) declarePattern(targetOf(*parameter), Declared::Parameter);
        for (Node* parameter : node.children) {
            if (parameter->is(Kind::Assign)) visit((*parameter)[1]);
            if (parameter != &body) initialize(targetOf(*parameter));
        }
        hoistVars(body);
        hoist(body);
        visitChildren(body);
        scopes_.pop_back();
    }

    void scoped(Node& node) {
        if (node.is(Kind::Switch)) visit(node[0]);
        scopes_.push_back({&node, scopes_.back().function});
        if (node.is(Kind::Catch)) {
            if (node.children[0]) {
                declarePattern(node[0], Declared::Caught);
                initialize(node[0]);
            }
            visit(node[1]);
        } else if (node.is(Kind::ForOf) || node.is(Kind::ForIn)) {
            hoist(node);
            visit(node[1]);
            node[0].is(Kind::Declaration) ? declaration(node[0]) : assignPattern(node[0]);
            visit(node[2]);
        } else {
            hoist(node);
            visitChildren(node, node.is(Kind::Switch) ? 1 : 0);
        }
        scopes_.pop_back();
    }

    void constants(Node& node) {
        scopes_.push_back({&node, scopes_.back().function});
        const auto declarators = std::span(node.children).first(node.children.size() - 1);
        for (const Node* declarator : declarators) {
            Node& name = (*declarator)[0];
            declare(name, Declared::Const);
            // A class's methods cannot run until the compiler's own constants are set, so they need not check.
            name.binding->ready = name.name.starts_with('(');
        }
        for (const Node* declarator : declarators) {
            visit((*declarator)[1]);
            (*declarator)[0].binding->ready = true;
        }
        visit(*node.children.back());
        scopes_.pop_back();
    }

    void declaration(const Node& node) {
        for (const Node* declarator : node.children) {
            suggestName(declarator->children[1], (*declarator)[0].name);
            visitChildren(*declarator, 1);
            initialize((*declarator)[0]);
        }
    }

    void initialize(Node& pattern) {
        const auto onName = [this](Node& name) {
            const Binding* declared = name.binding;
            name.binding = lookUp(name);
            if (name.binding != declared && name.binding->declared != Declared::Caught) refuseRepeat(name);
            // A switch may jump past a declaration.
            if (!scopes_.back().node->is(Kind::Switch)) name.binding->ready = true;
        };
        walkPattern(pattern, onName, [this](Node& value) { visit(value); });
    }

    void assignPattern(Node& pattern) {
        walkPattern(
            pattern, [this](Node& target) { assignTarget(target); }, [this](Node& value) { visit(value); });
    }

    void assignTarget(Node& target) {
        if (target.is(Kind::Member)) return visitChildren(target);
        if (!target.is(Kind::Name) || target.name == "this")
            refuse(target.place, "only a variable, a property or an element can be assigned");
        use(target);
        if (!target.is(Kind::Name)) refuse(target.place, "'" + target.name + "' is built in, so it cannot be assigned");
    }

    Binding* lookUp(const Node& name) {
        for (std::size_t level = scopes_.size(); level-- > 0;) {
            OpenScope& scope = scopes_[level];
            if (const auto found = scope.bindings.find(name.name); found != scope.bindings.end()) return found->second;
            const Node& node = *scope.node;
            if (!node.is(Kind::Function) || &node == tree_.root) continue;
            if ((name.name == "this" || name.name == instanceName) && !node.arrow)
                return add(scope, name.name, Declared::This);
            if (name.name == "arguments" && !node.arrow) return add(scope, name.name, Declared::Arguments);
            if (node.seesOwnName && name.name == node.name) return add(scope, name.name, Declared::Callee);
        }
        return nullptr;
    }

    void use(Node& name) {
        name.binding = lookUp(name);
        if (Binding* binding = name.binding) {
            const bool own = binding->function == scopes_.back().function;
            binding->captured = binding->captured || (!own && !binding->global);
            if (own && !binding->ready && binding->declared == Declared::Parameter)
                refuse(name.place, "'" + name.name + "' is used before its declaration");
            name.early = !binding->ready && binding->lexical();
            binding->usedEarly = binding->usedEarly || name.early;
        } else if (const auto constant = findGlobalConstant(name.name)) {
            name.kind = Kind::Constant;
            name.constant = *constant;
        } else if (isLibrary_ && name.name.starts_with('$')) {
            name.kind = Kind::Constant;
            name.constant = findBuiltin(name.name.substr(1));
        } else if (name.name == "this") {
            refuse(name.place, "'this' is not supported outside a function");
        } else if (isUnsupportedGlobal(name.name)) {
            refuse(name.place, "'" + name.name + "' is not supported");
        }
    }

    static void foldMember(Node& node) {
        if (!node[0].is(Kind::Constant) || !node[0].constant.is(Value::Tag::Builtin) || !node[1].is(Kind::String))
            return;
        const Member member = findMember(node[0].constant, node[1].text);
        if (!member.refusal.empty()) refuse(node.place, member.refusal);
        if (member.value.isUndefined() || member.inherited) return;
        node.kind = Kind::Constant;
        node.constant = member.value;
    }

    void call(Node& node) {
        visitChildren(node);
        if (!node.constructs || !node[0].is(Kind::Constant)) return;
        if (!isBuiltinConstructor(node[0].constant)) refuse(node.place, "'new " + node[0].name + "' is not supported");
        node.constructs = false; // These builtins do the same without it.
    }

    SyntaxTree& tree_;
    bool isLibrary_;
    bool declaresGlobals_;
    std::vector<OpenScope> scopes_;
};

} // namespace

void resolve(SyntaxTree& tree, SourceKind kind) {
    Resolver(tree, kind).visit(*tree.root);
}

} // namespace gridwright::script
