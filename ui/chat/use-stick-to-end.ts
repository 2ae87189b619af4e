import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 48;

interface Sticking {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  isAtEnd: boolean;
  goToEnd(): void;
}

/** Keeps the end of growing content in view, until the person scrolls up to read. */
export function useStickToEnd(): Sticking {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const sticks = useRef(true);
  const [isAtEnd, setAtEnd] = useState(true);

  const goToEnd = useCallback(() => {
    sticks.current = true;
    setAtEnd(true);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (box === null || content.current === null) return;
    let lastTop = 0;
    const onScroll = (): void => {
      // Growth alone also leaves the end behind for a moment, so only a move upwards lets go of it.
      if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) sticks.current = true;
      else if (box.scrollTop < lastTop) sticks.current = false;
      lastTop = box.scrollTop;
      setAtEnd(sticks.current);
    };
    const sizes = new ResizeObserver(() => {
      if (!sticks.current) return;
      box.scrollTop = box.scrollHeight;
      lastTop = box.scrollTop;
    });
    sizes.observe(content.current);
    sizes.observe(box);
    box.addEventListener("scroll", onScroll);
    return () => {
      sizes.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, []);

  return { scroller, content, isAtEnd, goToEnd };
}
