// The charts' XML reader and writer, against pugixml.
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/io/xml.h>

#include <pugixml.hpp>

#include <sstream>

namespace xml_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::vector<Markup> nodesUnder(const pugi::xml_node& parent) {
    std::vector<Markup> nodes;
    for (const pugi::xml_node& node : parent) {
        if (node.type() == pugi::node_element) {
            nodes.push_back(Markup::element(node.name(), {}, nodesUnder(node)));
            for (const pugi::xml_attribute& attribute : node.attributes())
                nodes.back().attributes.items.push_back({attribute.name(), attribute.value()});
        } else if (node.type() == pugi::node_comment) {
            nodes.push_back(Markup::comment(writableComment(node.value())));
        } else if (!nodes.empty() && nodes.back().kind == Markup::Kind::Text) {
            nodes.back().text += node.value();
        } else {
            nodes.push_back(Markup::textNode(node.value()));
        }
    }
    std::erase_if(nodes,
                  [](const Markup& node) { return node.kind == Markup::Kind::Text && trimmed(node.text).empty(); });
    return nodes;
}

std::optional<std::vector<Markup>> readByPeer(const std::string& text) {
    pugi::xml_document document;
    const unsigned options = pugi::parse_default | pugi::parse_comments | pugi::parse_fragment | pugi::parse_ws_pcdata;
    if (!document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8)) return std::nullopt;
    return nodesUnder(document);
}

void appendTo(pugi::xml_node parent, const std::vector<Markup>& nodes) {
    for (const Markup& node : nodes) {
        if (node.kind != Markup::Kind::Element) {
            parent.append_child(node.kind == Markup::Kind::Text ? pugi::node_pcdata : pugi::node_comment)
                .set_value(node.text.c_str());
            continue;
        }
        pugi::xml_node element = parent.append_child(node.name.c_str());
        for (const auto& [name, value] : node.attributes.items)
            element.append_attribute(name.c_str()).set_value(value.c_str());
        appendTo(element, node.children);
    }
}

std::string writeByPeer(const std::vector<Markup>& nodes) {
    pugi::xml_document document;
    appendTo(document, nodes);
    std::ostringstream stream;
    document.print(stream, "    ", pugi::format_indent, pugi::encoding_utf8);
    return stream.str();
}

std::string randomXml(Random& random, int depth) {
    const auto pick = [&](std::initializer_list<const char*> choices) -> std::string {
        return choices.begin()[static_cast<std::size_t>(random.unit() * choices.size())];
    };
    const auto characters = [&] {
        std::string text;
        while (random.unit() < 0.6)
            text += pick({"a",     " ",         "\n",    "\r\n", "\t",   "é",      ">",      "-",
                          "]",     "&",         "&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&nbsp;",
                          "&#65;", "&#x1F600;", "&#10;", "&#1;", "&#;",  "&#x",    "&#6a;"});
        return text;
    };
    std::string xml;
    while (random.unit() < 0.7) {
        const double kind = random.unit();
        if (kind < 0.55 || depth == 0) {
            const std::string text = characters();
            xml += kind < 0.1 ? "<!--" + text + "-->" : kind < 0.2 ? "<![CDATA[" + text + "]]>" : text;
            xml += pick({"", "", "", "<?tool x?>"});
            continue;
        }
        const std::string name = pick({"a", "b:c", "_d-1.e", "é"});
        xml += '<' + name;
        if (random.unit() < 0.5) xml += " x='" + characters() + "\"'";
        if (random.unit() < 0.3) xml += "\ny = \"<'" + characters() + '"';
        xml += kind < 0.7 ? pick({"/>", " />"}) : '>' + randomXml(random, depth - 1) + "</" + name + pick({">", " >"});
    }
    return xml;
}

} // namespace

class XmlTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndWritesTheProjectsChartsAsThePeerDoes() {
        const QStringList files = filesUnder(sourcePath("resources"), {"*.scxml", "*.tmx", "*.svg"})
                                  << filesUnder(sourcePath("tests"), {"*.tsx"});
        QVERIFY(!files.empty());
        for (const QString& file : files) {
            const std::string text = readBytes(file);
            const auto nodes = readXml(text);
            QVERIFY2(nodes && *nodes == readByPeer(text), qPrintable(file));
            QCOMPARE(writeXml(*nodes), writeByPeer(*nodes));
        }
    }

    void readsAndWritesRandomTextAsThePeerDoes() {
        Random random(1);
        for (int round = 0; round < 20'000; ++round) {
            const std::string text = randomXml(random, 3);
            const auto nodes = readXml(text);
            QVERIFY2(nodes && *nodes == readByPeer(text), text.c_str());
            QVERIFY2(writeXml(*nodes) == writeByPeer(*nodes), text.c_str());
            QVERIFY2(*readXml(writeXml(*nodes)) == *nodes, text.c_str());
        }
    }

    void takesNoDamagedTextThatThePeerRefuses() {
        Random random(2);
        int refused = 0;
        for (int round = 0; round < 20'000; ++round) {
            std::string text = "<r>" + randomXml(random, 3) + "</r>";
            text.erase(static_cast<std::size_t>(random.unit() * text.size()), 1);
            const auto nodes = readXml(text);
            refused += !nodes;
            QVERIFY2(!nodes || *nodes == readByPeer(text), text.c_str());
        }
        QVERIFY(refused > 5000);
    }

    void saysWhatIsWrongAndWhere_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("<a>\n<b></a>") << "2:7: the XML is not well formed: expected </b>, for the element on line 2";
        QTest::newRow("<a>\n") << "expected </a>, for the element on line 1";
        QTest::newRow("</a>") << "1:1: the XML is not well formed: this end tag closes no element";
        QTest::newRow("<a>1 < 2</a>") << "which a text writes as &lt;";
        QTest::newRow("<a b=c/>") << "a value in quotes after b";
        QTest::newRow("<a b='c/>") << "1:6: the XML is not well formed: a value has no closing quote";
        QTest::newRow("<a b='c'd='e'/>") << "expected a space and an attribute";
        QTest::newRow("<a b='' b=''/>") << "twice";
        QTest::newRow("<a></a") << "expected the end of the tag </a>";
        QTest::newRow("<!-- a") << "a comment has no end";
        QTest::newRow("<![CDATA[") << "a CDATA section has no end";
        QTest::newRow("<?xml ") << "a processing instruction has no end";
        QTest::newRow("<!DOCTYPE a [<!ELEMENT a '>'>") << "the DOCTYPE has no end";
        QTest::newRow("<a b='<!-- &#0;'/>") << "1:12: a character's number is not one of Unicode's";
        QTest::newRow("&#99999999999;") << "not one of Unicode's";
    }

    void saysWhatIsWrongAndWhere() {
        QFETCH(const QString, expected);
        const auto nodes = readXml(QTest::currentDataTag());
        QVERIFY(!nodes);
        const std::string message = nodes.error().describe("file");
        QVERIFY2(QString::fromStdString(message).contains(expected), message.c_str());
    }

    void skipsWhatComesBeforeTheRoot() {
        const auto nodes =
            readXml("\xef\xbb\xbf<?xml version='1.0'?>\n<!DOCTYPE a [<!-- > --><!ELEMENT a '>'>]>\n<a/>");
        QVERIFY(nodes && *nodes == std::vector{Markup::element("a")});
        QCOMPARE(nodes->front().line.number, 3);
    }
};

GRIDWRIGHT_TEST("xml_test", XmlTest)

} // namespace xml_test

#include "xml_test.moc"
