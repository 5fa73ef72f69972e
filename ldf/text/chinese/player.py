"""The step-through page."""

MESSAGES = {
    "Back": "后退",
    "Play": "播放",
    "Pause": "暂停",
    "Step": "单步",
    "Functions": "判别函数",
    "Worked solution": "解题过程",
    "All": "全部",
    "All the functions": "全部判别函数",
    "Start: the samples.": "开始：给定的样本。",
    "Step {k}: {what}": "第 {k} 步：{what}",
    "the weights stay as they are.": "权向量保持不变。",
    "the solver moves to new weights.": "算法得到新的权向量。",
    "w moves to lessen the error b − w·y of {samples}.": (
        "修正 w，以减小 {samples} 的误差 b − w·y。"
    ),
    "the weights are corrected for {samples}.": "用 {samples} 修正权向量。",
    "{y} is wrong": "{y} 分类错误",
    "{y} is right but too close": "{y} 分类正确但余量不足",
    "{y} is right": "{y} 分类正确",
    "{finding} ({lead}), so the weights are corrected.": "{finding}（{lead}），修正权向量。",
    "{finding} ({lead}), and nothing changes.": "{finding}（{lead}），不作修正。",
    "its own function leads by {lead}": "自身的判别函数领先 {lead}",
    "its own function trails by {gap}": "自身的判别函数落后 {gap}",
    "its own function ties with a rival": "自身的判别函数与另一个并列",
    "After the last step:": "最后一步之后：",
    "The solver works from all the samples at once.": "算法用全部样本一次求解。",
    "did not converge": "未收敛",
    "End: {status}.": "结束：{status}。",
    "End: all {n} functions converged.": "结束：{n} 个判别函数全部收敛。",
    "End: {n} of the {total} functions did not converge.": (
        "结束：{total} 个判别函数中有 {n} 个未收敛。"
    ),
    "A function has no answer, so there is no rule for the whole.": (
        "有判别函数无解，因此没有完整的判别规则。"
    ),
    "Together they classify every sample correctly.": "综合全部判别函数，所有样本都被正确分类。",
    "Together they leave {n} of the {total} samples wrong or undecided.": (
        "综合全部判别函数，{total} 个样本中有 {n} 个被错分或无法判定。"
    ),
    "{name}, {title}.": "{name}，{title}。",
    "this step: {samples}": "本步的样本：{samples}",
    "After this step:": "本步之后：",
    "before this step": "本步之前",
    "the kept w": "保留的 w",
    "toward the boundary": "决策面在此方向",
    "the lead of its own function": "自身判别函数的领先量",
    "A sample is right only if its own part's function leads.": (
        "只有所属子类的判别函数最大时，样本才算分类正确。"
    ),
    "The weights are too large to draw.": "权值过大，无法画出。",
    "Only the samples are drawn.": "只画出了样本。",
}
