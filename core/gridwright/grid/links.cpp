#include <gridwright/grid/links.h>

#include <gridwright/base/text.h>

namespace gridwright {

Status checkLink(const Link& link, Rect bounds) {
    const auto refuse = [&](const std::string& fault) {
        return Error{concat("the link from ", toString(link.from), " to ", toString(link.to), ' ', fault)};
    };
    if (!bounds.contains(link.from) || !bounds.contains(link.to))
        return refuse(concat("has an end outside the ", toString(bounds.size()), " map"));
    if (link.from == link.to) return refuse("joins a cell to itself");
    const bool costInRange = link.cost >= 0 && link.cost <= maxLinkCost; // False for NaN too.
    if (!costInRange) return refuse(concat("must cost from 0 to ", static_cast<int>(maxLinkCost)));
    return {};
}

Status checkLinks(const Links& links, Rect bounds) {
    if (links.size() > maxLinks) return Error{concat("a map has at most ", maxLinks, " links")};
    for (const Link& link : links)
        if (auto checked = checkLink(link, bounds); !checked) return checked;
    return {};
}

} // namespace gridwright
