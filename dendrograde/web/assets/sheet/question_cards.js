// A question's card. There is one control for each type of answer.

const ANSWER_CONTROLS = {
  number: lineControl,
  partition: partitionControl,
  tree: treeControl,
  choice: choiceControl,
  text: textControl,
};

function questionCard(editor, question) {
  const control = ANSWER_CONTROLS[question.type];
  return editor.card(question.prompt, () => [
    rendered(question.html),
    control(editor, question, { kind: question.key }),
  ]);
}

function lineControl(editor, { key, title }, place) {
  return fields(editor.box(title, "answers", key, place));
}

function treeControl(editor, question, place) {
  return [
    muted("Use nested brackets, one pair for each join: ((first, second), third)."),
    lineControl(editor, question, place),
  ];
}

function textControl(editor, { key, title }, place) {
  return editor.box(title, "answers", key, place, null, "textarea");
}

function partitionControl(editor, { key, title, groups }, place) {
  const { labels } = editor.exercise;
  const options = range(groups).map((i) => [String(i + 1), String(i + 1)]);
  const accept = (clusters) => editor.edit((work) => (work.answers[key] = groupsOfClusters(clusters)));
  const menus = labels.map((label, point) => {
    const set = (work, group) => (work.answers[key] = { ...work.answers[key], [point]: group });
    const chosen = editor.work.answers[key]?.[point];
    return field(
      label,
      editor.menu(`group-${point}`, `${title}: cluster of ${label}`, options, chosen, set, place, accept),
    );
  });
  return [muted("Give those in the same cluster the same number."), fields(menus)];
}

// The answer is an option's number, from 1.
function choiceControl(editor, { key, title, options }, place) {
  const set = (number) => editor.edit((work) => (work.answers[key] = number));
  const offered = options.map((html, i) => {
    const number = String(i + 1);
    const checked = editor.work.answers[key] === number;
    const radio = el("input", {
      type: "radio",
      id: editor.id(number),
      name: editor.id("option"),
      checked,
      onchange: () => set(number),
    });
    radio.setAttribute("aria-label", `${title}: option ${number}`);
    const control = editor.register(radio, { ...place, isUnsigned: !checked }, { accept: set });
    return el("label", { class: "option" }, el("span", { class: "tick" }, control), rendered(html));
  });
  return el("div", { class: "options", role: "radiogroup", "aria-label": title }, offered);
}
