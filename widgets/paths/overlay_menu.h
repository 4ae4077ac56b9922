// View > Overlay: the things that can be shown over the whole map, one at a time.
#pragma once

#include "widgets/document/session.h"

class QMenu;

namespace gridwright {

/// Sessions and lessons hold these numbers.
enum class Overlay : std::uint8_t { None, Regions, Clearance, Flow, Range, FieldOfView };

/// `offered` begins with `None`. The choice is kept in the session under `key`.
QMenu* makeOverlayMenu(QWidget* parent, const QList<Overlay>& offered, Session& session, const QString& key,
                       const std::function<void(Overlay)>& choose);

} // namespace gridwright
