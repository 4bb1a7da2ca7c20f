// Hands files and pictures to the user, and takes files from them.
oddsmithHost.save = (name, content, type) => {
  const link = document.createElement("a");
  link.download = name;
  link.href = type ? URL.createObjectURL(new Blob([content], { type })) : content;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // A sandbox drops a download without a word, and a frame without an origin is the only sign of one.
  return !(window.origin === "null" && window !== top);
};

oddsmithHost.copyPicture = async (canvas) => {
  /** @type {Promise<Blob>} Safari wants the item made in the click, so it is given a promise. */
  const png = new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
  await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
};

oddsmithHost.claimDrag = (event) => {
  const hasFile = event.dataTransfer?.types.includes("Files") ?? false;
  if (hasFile) event.preventDefault();
  return hasFile;
};

{
  /** How many folders deep a project may lie, as in `Game.app/Contents/Resources/app.nw/data`. */
  const DEEPEST = 6;
  const MOST_LISTED = 200_000;

  /** @type {(path: string, file: File) => ChosenFile} */
  const chosen = (path, file) => [path, file.size, file];

  /** @param {FileSystemDirectoryEntry} folder */
  const entriesOf = async (folder) => {
    const [reader, all] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
    // A folder gives its entries in batches, and one that cannot be read counts as empty.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
      if (batch.length === 0) return all;
      all.push(...batch);
    }
  };

  /** @type {(entry: FileSystemEntry) => Promise<ChosenFile>} */
  const opened = (entry) =>
    new Promise((resolve) => {
      const take = (/** @type {File} */ file) => resolve(chosen(entry.fullPath.slice(1), file));
      /** @type {FileSystemFileEntry} */ (entry).file(take, () => take(new File([], entry.name)));
    });

  /**
   * It stops at the depth that has a project, so that pictures and sounds are not listed.
   * @param {FileSystemEntry[]} entries
   */
  const filesInside = async (entries) => {
    let [files, level] = [entries.filter((it) => it.isFile), entries];
    const isEnough = () => files.length > MOST_LISTED || files.some((it) => it.name === "System.json");
    for (let depth = 0; depth < DEEPEST && !isEnough(); depth++) {
      const folders = /** @type {FileSystemDirectoryEntry[]} */ (level.filter((it) => it.isDirectory));
      level = (await Promise.all(folders.map(entriesOf))).flat();
      files = files.concat(level.filter((it) => it.isFile));
    }
    return Promise.all(files.map(opened));
  };

  /** @param {DragEvent} event */
  const droppedEntries = (event) =>
    [...(event.dataTransfer?.items ?? [])].flatMap((it) => it.webkitGetAsEntry() ?? []);

  oddsmithHost.filesOf = async (event) => {
    const entries = droppedEntries(event);
    if (entries.some((it) => it.isDirectory)) return filesInside(entries);
    const picker = event.type === "change" ? /** @type {HTMLInputElement} */ (event.target) : undefined;
    const files = [...((picker ?? event.dataTransfer)?.files ?? [])];
    // Or picking the same file again would be no change.
    if (picker) picker.value = "";
    return files.map((file) => chosen(file.webkitRelativePath || file.name, file));
  };

  /** @type {Promise<ChosenFile[]>[]} */
  const kept = [];

  oddsmithHost.keepProject = (event) => {
    const hasSign = [...(event.dataTransfer?.files ?? [])].some((it) =>
      /^System\.json$|\.zip$/i.test(it.name),
    );
    const mayBeOne = hasSign || droppedEntries(event).some((it) => it.isDirectory);
    if (mayBeOne) kept[0] = oddsmithHost.filesOf(event);
    return mayBeOne;
  };

  oddsmithHost.takeProject = () => kept.pop();
}

oddsmithHost.bytesOf = (file, most) => file.slice(0, most).arrayBuffer();

oddsmithHost.textOf = (bytes) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(new Blob([bytes]));
  });

oddsmithHost.dateInWords = (milliseconds) =>
  new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
