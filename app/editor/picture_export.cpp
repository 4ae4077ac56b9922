#include "app/editor/picture_export.h"

#include "app/editor/workspace.h"
#include "app/files/disk.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/picture.h"
#include "widgets/kit/text.h"

namespace gridwright {

void exportPicture(Workspace& workspace) {
    const QString path =
        askSavePath(&workspace, tr("Export Picture"), {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)")});
    if (path.isEmpty()) return;
    QWidget& view = *workspace.centralWidget();
    const QByteArray bytes = path.endsWith(".svg", Qt::CaseInsensitive) ? svgOf(view) : pngOf(pictureOf(view, 2));
    const Status written = waitForWrite(&workspace, path, [&] { return writeFile(path, bytes.toStdString()); });
    if (!written) emit workspace.failed(toQt(written.error().message));
}

} // namespace gridwright
