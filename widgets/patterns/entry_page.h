// Shows the text and the diagram of one entry of the gallery.
#pragma once

#include <gridwright/experiments/gallery.h>

#include <QScrollArea>

namespace gridwright {

class EntryPage : public QScrollArea {
    Q_OBJECT

public:
    EntryPage();

    /// The actions become buttons under its title.
    void showEntry(const GalleryEntry& entry, const QList<QAction*>& actions);
};

} // namespace gridwright
